/** What a VAT return assumes, and what a person must check before filing it. */
import { inForce } from "../../core/in_force.ts";
import { formatMoney, sumOf } from "../../core/money.ts";
import { inPeriod, monthsIn, type Period } from "../../core/period.ts";
import type { TaxProfile } from "../../core/settings.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { finalInvoiceWarnings, someNumbers } from "../ledger/caveats.ts";
import { supplyDay } from "../ledger/posting.ts";
import type { Case } from "./cases.ts";
import type { Evidence } from "./entries.ts";
import type { VatForm } from "./form.ts";
import type { ZmRow } from "./listings.ts";
import { type Shortfall, shortfallOf } from "./shortfall.ts";
import { BOXES, FORM_YEAR, MONTHLY_ZM_LIMITS, ratesOn } from "./tables.ts";
import type { Basis } from "./timing.ts";

function formWarning({ period }: Evidence): string | false {
  if (Number(period.to.slice(0, 4)) > FORM_YEAR) {
    return `Provisional: the boxes are those of the ${FORM_YEAR} form.`;
  }
  return Number(period.from.slice(0, 4)) < FORM_YEAR &&
    `The boxes are those of the ${FORM_YEAR} form.`;
}

function isPrepaid({ rule, shares, document }: Case, { period }: Evidence): boolean {
  return rule === "standard" && supplyDay(document) > period.to &&
    shares.accrual.some(({ note }) => note === "advance");
}

const ASSUMED: Partial<Record<Shortfall["cause"], string>> = {
  unagreed: "paid short by a whole percentage, taken as Skonto. A fee would not lower the VAT.",
  fee:
    "paid a little short, taken as a bank fee and taxed in full. A price cut would lower the VAT.",
};

function shortfallWarnings({ cases, period }: Evidence): string[] {
  const settled = cases.filter(({ document, settledOn }) =>
    document.tax !== 0 && inPeriod(settledOn ?? null, period)
  );
  return [...Map.groupBy(settled, (known) => shortfallOf(known)?.cause)].flatMap(([cause, own]) =>
    cause && ASSUMED[cause]
      ? `${someNumbers(own.map(({ document }) => document))}: ${ASSUMED[cause]}`
      : []
  ).sort();
}

export function vatWarnings(
  evidence: Evidence,
  forms: ReadonlyMap<Basis, VatForm>,
  { filingPeriod, deadlineExtension }: TaxProfile,
): string[] {
  const { cases, period, isExempt } = evidence;
  const counted = cases.filter(({ shares }) => forms.keys().some((basis) => shares[basis].length));
  const documents = (known: readonly Case[]): Document[] => known.map(({ document }) => document);
  const unlocated = documents(counted.filter((known) => known.lacksCountry));
  const prepaid = documents(cases.filter((known) => isPrepaid(known, evidence)));
  const boxes = [...forms.values()].flatMap((form) => form.boxes.map((box) => box.kz));
  return [
    formWarning(evidence),
    isExempt &&
    "Kleinunternehmer: only tax owed on purchases (§ 13b UStG) is reported, and a return is due " +
      "only for a period that has some.",
    forms.size > 1 && !isExempt &&
    "SEVDESK_VAT_BASIS is not set: file accrual (Soll) unless the tax office has allowed cash (Ist).",
    boxes.some((kz) => BOXES.get(kz)?.tax === "owed") &&
    `sevDesk stores no reverse-charge tax; ${ratesOn(period.to).standard} % is assumed.`,
    unlocated.length > 0 &&
    `The supplier's country is unknown for ${someNumbers(unlocated)}: placed in 84/85, while a ` +
      "service from the EU belongs in 46/47.",
    forms.has("accrual") && prepaid.length > 0 &&
    `${someNumbers(prepaid)}: paid before the supply ends, so taxed now as an advance.`,
    ...shortfallWarnings(evidence),
    counted.some((known) => known.rule === "exempt") &&
    "Sales exempt under § 4 no. 2 to 7 UStG belong in 43, not 48.",
    deadlineExtension && filingPeriod !== "quarterly" && period.to.endsWith("12-31") &&
    "Box 39 (Sondervorauszahlung) is not included: deduct it in December's return.",
    ...finalInvoiceWarnings(documents(counted)),
  ].filter((warning) => typeof warning === "string");
}

export function zmWarnings(zm: readonly ZmRow[], period: Period): string[] {
  const limit = inForce(MONTHLY_ZM_LIMITS, period.from)?.limit ?? Infinity;
  const goods = sumOf(zm, (row) => row.type === "goods" ? row.base : 0);
  return [
    zm.some((row) => !row.vatId) && "The ZM lacks a customer's VAT ID.",
    monthsIn(period) === 3 && goods > limit &&
    `Goods above ${formatMoney(limit)} in a quarter go into a monthly ZM.`,
  ].filter((warning) => typeof warning === "string");
}
