/** Which tax rule a draft follows. Where the facts do not decide it, the person is asked. */
import { UserError } from "../../core/errors.ts";
import type { Language } from "../../core/text.ts";
import type { DraftTax } from "../../sevdesk/draft.ts";
import type { CompanyRecord } from "../../sevdesk/wire/reference.ts";
import { countryOfVatId, isInEu } from "../tax/eu.ts";
import { findTaxRule, isIntraEu, TAX_RULES, type TaxRule } from "../tax/rules.ts";
import type { Customer } from "./customer.ts";

export interface TaxFacts {
  company: CompanyRecord;
  version: "1.0" | "2.0";
  customer: Customer;
  selfBilled: boolean;
  language: Language;
}

const BUYER_OWES = "Steuerschuldnerschaft des Leistungsempfängers";

/** The notes that the law wants on the document, in German and in English. */
const NOTES: Readonly<Record<string, readonly [string, string]>> = {
  export: ["Steuerfreie Ausfuhrlieferung (§ 4 Nr. 1a UStG)", "VAT-exempt export (§ 4 no. 1a UStG)"],
  eu_goods: [
    "Steuerfreie innergemeinschaftliche Lieferung (§ 4 Nr. 1b UStG)",
    "VAT-exempt intra-Community supply (§ 4 no. 1b UStG)",
  ],
  exempt: ["Steuerfrei nach § 4 UStG", "Exempt from VAT under § 4 UStG"],
  reverse_charge_sale: [`${BUYER_OWES} (§ 13b UStG)`, `Reverse charge (${BUYER_OWES})`],
  small_business: [
    "Keine Umsatzsteuer: Steuerbefreiung für Kleinunternehmer (§ 19 UStG)",
    "No VAT: exemption for small businesses (§ 19 UStG)",
  ],
  non_eu_service: ["Nicht im Inland steuerbare Leistung", "Not subject to German VAT"],
  eu_service: [`${BUYER_OWES} (Reverse Charge)`, `Reverse charge (${BUYER_OWES})`],
};

const SMALL_BUSINESS_RULES = ["small_business", "no_input_vat", "reverse_charge_no_deduction"];

/** Unknown for a record from 1.0 that may mean several rules. */
export function ruleOf(tax: DraftTax | undefined): TaxRule | undefined {
  return TAX_RULES.find(({ name }) => name === tax?.name);
}

/** Whether its positions carry no VAT unless somebody says so. */
export function isUntaxed(rule: TaxRule | undefined): boolean {
  return rule !== undefined && rule.rates !== "destination" &&
    (rule.rates.length === 1 || rule.name === "eu_goods");
}

function ask({ name, country }: Customer, fact: string, choices: string): never {
  throw new UserError(
    `The tax rule is open, since ${name} (${country.name}) ${fact}. Pass taxRule: ${choices}.`,
  );
}

function decide({ company, customer, selfBilled }: TaxFacts): string {
  const { code } = customer.country;
  if (selfBilled) {
    if (code === "DE") return company.smallBusiness ? "no_input_vat" : "input_vat";
    ask(customer, "is a supplier abroad", "an expense rule from sevdesk_reference_lookup");
  }
  if (company.smallBusiness) return "small_business";
  if (code === "DE") {
    if (!customer.exemptVat) return "standard";
    ask(customer, "is marked as exempt from VAT", "exempt, reverse_charge_sale or standard");
  }
  if (!isInEu(code)) {
    const choices = "non_eu_service for services, export for goods, or standard for German VAT";
    ask(customer, "is outside the EU", choices);
  }
  if (customer.vatId) {
    ask(customer, "is an EU business", "eu_service for services, or eu_goods for goods");
  }
  if (!customer.isBusiness) return "standard";
  ask(
    customer,
    "has no VAT ID on file",
    "standard for German VAT or, once the contact has its vatId, eu_service or eu_goods",
  );
}

function refuseUnfit(rule: TaxRule, { company, version, customer, selfBilled }: TaxFacts): void {
  const refuse = (cause: string): never => {
    throw new UserError(`The tax rule ${rule.name} does not fit: ${cause}.`);
  };
  if (rule.side !== (selfBilled ? "expense" : "revenue")) {
    refuse(`pass one for ${selfBilled ? "expenses" : "revenue"} as taxRule`);
  }
  if (company.smallBusiness && !SMALL_BUSINESS_RULES.includes(rule.name)) {
    const fitting = selfBilled ? "no_input_vat" : "small_business";
    refuse(`the company is a Kleinunternehmer and shows no VAT; pass taxRule ${fitting}`);
  }
  if (!company.smallBusiness && rule.name === "small_business") {
    refuse("the company is no Kleinunternehmer; pass another taxRule, and each position's taxRate");
  }
  if (version === "1.0" && !rule.taxType) {
    refuse(
      "bookkeeping 1.0 needs a tax set for it; write one such document in sevDesk and copy it",
    );
  }
  if (isIntraEu(rule.name) && [undefined, "DE"].includes(countryOfVatId(customer.vatId))) {
    refuse(`${customer.name} needs a VAT ID from another EU state; give the contact its vatId`);
  }
}

export function taxNote(ruleName: string, language: Language): string {
  const [german, english] = NOTES[ruleName] ?? ["Umsatzsteuer", "VAT"];
  return language === "de" ? german : english;
}

function noteOf({ name }: TaxRule, { customer, language }: TaxFacts): string {
  const label = { de: "Ihre USt-IdNr.", en: "Your VAT ID" }[language];
  const note = taxNote(name, language);
  return isIntraEu(name) ? `${note}. ${label}: ${customer.vatId}` : note;
}

/** The rule that was named, else that of `base`, else the one that follows from the facts. */
export function chooseTax(facts: TaxFacts, named: string | undefined, base?: DraftTax): DraftTax {
  const inherited = named ? undefined : ruleOf(base);
  if (!named && base && !inherited) {
    // Bookkeeping 1.0 takes its own records as they are, tax sets included.
    if (facts.version === "1.0") return base;
    const rules = "the one that applied, from sevdesk_reference_lookup (type tax_rules)";
    ask(facts.customer, `was billed as ${base.name}, which can mean several rules`, rules);
  }
  const rule = inherited ?? findTaxRule(named ?? decide(facts));
  refuseUnfit(rule, facts);
  const legacy = facts.version === "1.0";
  return {
    name: rule.name,
    ruleId: legacy ? null : rule.id,
    taxType: legacy ? rule.taxType ?? null : null,
    taxSetId: null,
    // A note on the VAT ID must show today's.
    text: inherited && !isIntraEu(rule.name) && base?.text || noteOf(rule, facts),
  };
}
