/** Chooses a voucher's tax rule where the facts decide it, and checks any rule before a write. */
import { UserError } from "../../core/errors.ts";
import type { Warning } from "../../core/text.ts";
import type { EInvoice } from "../../files/receipt/e_invoice.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { BookingAccount } from "../../sevdesk/wire/reference.ts";
import type { VoucherHeader } from "../../sevdesk/writes/vouchers.ts";
import { countryOfVatId, isInEu } from "../tax/eu.ts";
import { findTaxRule, TAX_RULES, type TaxRule, taxRuleOf } from "../tax/rules.ts";
import { accountName } from "./accounts.ts";
import type { Share } from "./facts.ts";

const GERMAN_RATES = [0, 7, 19];
const SELF_ASSESSED = [
  "eu_acquisition",
  "reverse_charge",
  "reverse_charge_eu",
  "reverse_charge_no_deduction",
];
const UNTAXED = ["out_of_scope_expense", "out_of_scope_revenue", "vat_payment"];
const SMALL_BUSINESS = [
  "small_business",
  "no_input_vat",
  "reverse_charge_no_deduction",
  ...UNTAXED,
];
const INVOICES_ONLY = ["oss_goods", "oss_electronic", "oss_other", "eu_service"];

export interface Regime {
  smallBusiness: boolean;
  /** Bookkeeping 1.0. */
  legacy: boolean;
}

export interface TaxCase extends Regime {
  side: Document["side"];
  shares: readonly Share[];
  invoice?: EInvoice;
  /** The supplier's last vouchers, or the voucher itself as it stands. */
  precedents: readonly Document[];
  /** The other party's country, if its e-invoice or its VAT ID shows that it is not Germany. */
  abroad?: string;
  /** Nothing but a domestic bank line, which cannot be a service from abroad. */
  domesticLine: boolean;
}

/** Accounts of 1.0 come without guidance. */
function accepts(account: BookingAccount | undefined, rule: TaxRule): boolean {
  return !account?.taxRules.length || account.taxRules.some(({ id }) => id === rule.id);
}

function isOpenTo({ side, smallBusiness }: TaxCase, rule: TaxRule): boolean {
  const regime = smallBusiness
    ? SMALL_BUSINESS.includes(rule.name)
    : rule.name !== "small_business";
  return regime && [side, "either"].includes(rule.side) && !INVOICES_ONLY.includes(rule.name);
}

export function rulesFor(taxCase: TaxCase): TaxRule[] {
  return TAX_RULES.filter((rule) =>
    isOpenTo(taxCase, rule) && taxCase.shares.every(({ account }) => accepts(account, rule))
  );
}

/** The rule that all precedents share. Under 1.0, any rule of their tax type writes the same. */
function habitOf({ precedents, legacy }: TaxCase): string | undefined {
  const types: Record<string, string> = { eu: "reverse_charge_eu", noteu: "reverse_charge" };
  const names = new Set(
    precedents.map((voucher) =>
      taxRuleOf(voucher)?.name ?? (legacy ? types[voucher.taxType ?? ""] : undefined)
    ),
  );
  names.delete(undefined);
  return names.size === 1 ? [...names][0] : undefined;
}

/** A seller's country, unless its address or its VAT ID is German or neither is known. */
export function countryAbroad(
  { country, vatId }: { country?: string | null; vatId?: string | null } = {},
): string | undefined {
  const countries = [country, countryOfVatId(vatId)];
  return countries.includes("DE") ? undefined : countries.find(Boolean) ?? undefined;
}

function withVat({ shares, invoice, smallBusiness, abroad }: TaxCase, habit?: string): string[] {
  if (smallBusiness) return ["no_input_vat"];
  if (!invoice && !abroad) return ["input_vat", "no_input_vat"];
  // Foreign VAT is a cost.
  if (shares.some(({ rate }) => !GERMAN_RATES.includes(rate))) return ["no_input_vat"];
  if (habit === "no_input_vat") return [habit];
  // German VAT from a seller abroad may be wrongly charged, and is then not deductible.
  return abroad && habit !== "input_vat" ? [] : ["input_vat", "no_input_vat"];
}

function withoutVat(taxCase: TaxCase, habit?: string): string[] {
  const { invoice, smallBusiness, domesticLine, abroad } = taxCase;
  const categories = invoice?.vat.map(({ category }) => category) ?? [];
  const owed = habit && SELF_ASSESSED.includes(habit) ? habit : undefined;
  if (smallBusiness && (owed || categories.includes("AE"))) return ["reverse_charge_no_deduction"];
  if (owed) return [owed];
  if (categories.includes("K")) return ["eu_acquisition"];
  if (categories.includes("AE")) {
    const country = invoice?.seller.country ?? abroad;
    return [isInEu(country) && country !== "DE" ? "reverse_charge_eu" : "reverse_charge"];
  }
  // A bill without VAT from abroad is the usual case of § 13b, so it is never taken as untaxed.
  const domestic = invoice ? !abroad : domesticLine;
  const doubtful = !domestic && rulesFor(taxCase).some(({ name }) => SELF_ASSESSED.includes(name));
  const untaxed = ["no_input_vat", ...UNTAXED, "input_vat"];
  if (habit && !(invoice && doubtful && habit === "input_vat")) return [habit, ...untaxed];
  return doubtful ? [] : untaxed;
}

/** The rule that the facts decide, if they do. */
export function chooseRule(taxCase: TaxCase): TaxRule | undefined {
  const { side, shares, smallBusiness } = taxCase;
  const open = rulesFor(taxCase);
  const habit = habitOf(taxCase);
  const taxed = shares.some(({ rate }) => rate !== 0);
  if (side === "expense") {
    const names = taxed ? withVat(taxCase, habit) : withoutVat(taxCase, habit);
    // A rule that the facts call for is never swapped for one that the account prefers.
    return names.map(findTaxRule).find((rule) => names.length === 1 || open.includes(rule));
  }
  if (taxed && !smallBusiness) return findTaxRule("standard");
  const zeroRated = open.filter(({ name }) => name !== "standard");
  return zeroRated.find(({ name }) => name === habit || name === "small_business") ??
    (zeroRated.length === 1 ? zeroRated[0] : undefined);
}

export function refuseOpenRule(taxCase: TaxCase): never {
  const names = rulesFor(taxCase).map(({ name, meaning }) => `${name} (${meaning})`).join("; ");
  throw new UserError(
    names
      ? `Pass taxRule, which neither the receipt nor earlier vouchers decide: ${names}.`
      : `Its accounts share no tax rule for ${taxCase.side}. Choose another account, or pass ` +
        "side if it is a refund.",
  );
}

/** Both rules deduct what they owe, so only the boxes of the VAT return would show the slip. */
export function ruleWarnings({ abroad }: TaxCase, { name }: TaxRule): Warning[] {
  if (!abroad || name !== (isInEu(abroad) ? "reverse_charge" : "reverse_charge_eu")) return [];
  const [en, de, meant] = isInEu(abroad)
    ? ["inside", "innerhalb", "reverse_charge_eu"]
    : ["outside", "außerhalb", "reverse_charge"];
  return [{
    en: `The supplier is ${en} the EU (${abroad}), and this is not the tax rule for its services.`,
    advice: `For a service pass taxRule ${meant}.`,
    de:
      `Der Lieferant sitzt ${de} der EU (${abroad}); für seine Leistungen gilt eine andere Steuerregel.`,
  }];
}

/** VAT that cannot be deducted is part of the cost. */
export function sharesUnder(rule: TaxRule, shares: readonly Share[]): Share[] {
  return shares.map((share) => rule.name === "no_input_vat" ? { ...share, rate: 0 } : share);
}

/** sevDesk checks no draft, and would refuse it only when it is finalized. */
export function checkRule(taxCase: TaxCase, rule: TaxRule): void {
  const refuse = (cause: string): never => {
    const names = rulesFor(taxCase).map(({ name }) => name).join(", ");
    const choice = names ? `Choose one of ${names}, or another account` : "Choose another account";
    throw new UserError(`Tax rule ${rule.name} ${cause}. ${choice}.`);
  };
  if (!isOpenTo(taxCase, rule)) {
    const who = taxCase.smallBusiness ? "a Kleinunternehmer's" : "this company's";
    refuse(`is not allowed on ${who} ${taxCase.side} voucher`);
  }
  for (const { account, rate } of sharesUnder(rule, taxCase.shares)) {
    if (account && !accepts(account, rule)) refuse(`does not fit account ${accountName(account)}`);
    const guided = account?.taxRules.find(({ id }) => id === rule.id)?.rates;
    const usual = SELF_ASSESSED.includes(rule.name) || rule.rates === "destination"
      ? [0]
      : rule.rates;
    const rates = guided?.length ? guided : usual;
    if (!rates.includes(rate)) {
      throw new UserError(
        `Tax rule ${rule.name} takes ${rates.join(" or ")} % here, not ${rate} %. ` +
          "Correct taxRate, the rule or the account; foreign VAT goes under no_input_vat.",
      );
    }
  }
}

/** How this company's bookkeeping system writes `rule`. */
export function taxFieldsOf(
  rule: TaxRule,
  { legacy, smallBusiness }: Regime,
): Pick<VoucherHeader, "taxRule" | "taxType" | "taxSetId"> {
  if (!legacy) return { taxRule: rule.id, taxType: null, taxSetId: null };
  const plain = rule.name === "no_input_vat" || UNTAXED.includes(rule.name);
  const taxType = plain ? (smallBusiness ? "ss" : "default") : rule.taxType;
  if (taxType) return { taxRule: null, taxType, taxSetId: null };
  throw new UserError(`Bookkeeping 1.0 has no tax type for ${rule.name}. Book it in sevDesk.`);
}
