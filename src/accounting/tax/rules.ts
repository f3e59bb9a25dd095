import type { Document } from "../../sevdesk/wire/document.ts";
import { bestMatches, onlyMatch } from "../resolve.ts";

export interface TaxRule {
  /** The same in every account. */
  id: number;
  /** The word that tools take and give. */
  name: string;
  meaning: string;
  side: "revenue" | "expense" | "either";
  /** The rates it accepts; under OSS those of the customer's country. */
  rates: readonly number[] | "destination";
  /** What bookkeeping 1.0 calls it. */
  taxType?: string;
}

const rule = (
  id: number,
  name: string,
  meaning: string,
  side: TaxRule["side"],
  rates: TaxRule["rates"] = [0],
  taxType?: string,
): TaxRule => ({ id, name, meaning, side, rates, taxType });

export const TAX_RULES: readonly TaxRule[] = [
  rule(1, "standard", "Taxable sale in Germany", "revenue", [0, 7, 19], "default"),
  rule(2, "export", "Goods exported from the EU", "revenue", [0], "noteu"),
  rule(3, "eu_goods", "Goods to an EU business", "revenue", [0, 7, 19], "eu"),
  rule(4, "exempt", "Exempt under § 4 UStG", "revenue"),
  rule(5, "reverse_charge_sale", "The buyer owes the tax, § 13b UStG", "revenue"),
  rule(11, "small_business", "Kleinunternehmer, § 19 UStG", "revenue", [0], "ss"),
  rule(17, "non_eu_service", "Not taxable in Germany", "revenue", [0], "noteu"),
  rule(18, "oss_goods", "One Stop Shop: goods", "revenue", "destination"),
  rule(19, "oss_electronic", "One Stop Shop: electronic services", "revenue", "destination"),
  rule(20, "oss_other", "One Stop Shop: other services", "revenue", "destination"),
  rule(21, "eu_service", "Service to an EU business", "revenue", [0], "eu"),
  rule(22, "out_of_scope_revenue", "Money in that is no revenue", "revenue"),
  rule(8, "eu_acquisition", "Goods bought in the EU", "expense", [0, 7, 19], "eu"),
  rule(9, "input_vat", "Expense with deductible input VAT", "expense", [0, 7, 19], "default"),
  rule(10, "no_input_vat", "Expense without input VAT", "expense", [0], "ss"),
  rule(12, "reverse_charge", "§ 13b (2), such as a non-EU service", "expense", [0], "noteu"),
  rule(13, "reverse_charge_no_deduction", "§ 13b without input VAT", "expense"),
  rule(14, "reverse_charge_eu", "§ 13b (1), service from the EU", "expense", [0], "eu"),
  rule(16, "out_of_scope_expense", "Money out that is no expense", "expense"),
  rule(15, "vat_payment", "VAT paid to or refunded by the tax office", "either"),
];

/** 1.0 types that mean one rule. `eu` held goods and services alike, and `custom` anything. */
const LEGACY_RULES: Readonly<Record<Document["side"], Readonly<Record<string, number>>>> = {
  revenue: { default: 1, ss: 11, noteu: 17 },
  expense: { default: 9, ss: 10 },
};

type Taxed = Pick<Document, "side" | "taxRule" | "taxType">;

const BY_ID = new Map(TAX_RULES.map((known) => [known.id, known]));

export function ruleById(id: number | undefined): TaxRule | undefined {
  return BY_ID.get(id ?? 0);
}

/** The rule that a document was booked under, if its record decides that. */
export function taxRuleOf(document: Taxed): TaxRule | undefined {
  return ruleById(document.taxRule ?? LEGACY_RULES[document.side][document.taxType ?? ""]);
}

/** The rule's word or, where the record does not decide it, what the record says. */
export function taxRuleName(document: Taxed): string {
  return taxRuleOf(document)?.name ??
    (document.taxRule ? `rule_${document.taxRule}` : `legacy_${document.taxType ?? "none"}`);
}

export function findTaxRule(said: string): TaxRule {
  const named = TAX_RULES.find(({ name }) => name === said);
  if (named) return named;
  const rows = TAX_RULES.map((known) => ({ id: String(known.id), known }));
  return onlyMatch(bestMatches(rows, said, ({ known }) => [known.name, known.meaning]), {
    what: "tax rule",
    said,
    describe: ({ known }) => `${known.name} (id ${known.id})`,
    lookup: "sevdesk_reference_lookup (type tax_rules)",
  }).known;
}

/** The rules' words for German readers. */
export const TAX_RULE_GERMAN: Readonly<Record<string, string>> = {
  standard: "steuerpflichtig",
  export: "Ausfuhr",
  eu_goods: "innergem. Lieferung",
  exempt: "steuerfrei, § 4 UStG",
  reverse_charge_sale: "Reverse Charge, § 13b UStG",
  small_business: "Kleinunternehmer, § 19 UStG",
  non_eu_service: "nicht im Inland steuerbar",
  oss_goods: "OSS, Waren",
  oss_electronic: "OSS, elektronische Leistung",
  oss_other: "OSS, sonstige Leistung",
  eu_service: "Leistung an EU-Unternehmen",
  out_of_scope_revenue: "nicht steuerbare Einnahme",
  eu_acquisition: "innergem. Erwerb",
  input_vat: "Vorsteuer abziehbar",
  no_input_vat: "ohne Vorsteuer",
  reverse_charge: "§ 13b Abs. 2",
  reverse_charge_no_deduction: "§ 13b ohne Vorsteuer",
  reverse_charge_eu: "§ 13b Abs. 1, EU",
  out_of_scope_expense: "nicht steuerbare Ausgabe",
  vat_payment: "Umsatzsteuerzahlung",
};

export function germanRule(name: string): string {
  return TAX_RULE_GERMAN[name] ?? `Steuerregel ${name}`;
}

export function isIntraEu(rule: string | undefined): boolean {
  return rule === "eu_goods" || rule === "eu_service";
}
