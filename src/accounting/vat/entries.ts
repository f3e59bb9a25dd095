/** Turns the documents of a period into the entries of its return. */
import type { Day } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Phrase } from "../../core/text.ts";
import type { History } from "../ledger/history.ts";
import { portionOf, signOf } from "../ledger/posting.ts";
import { receiptsOf } from "../ledger/settlements.ts";
import type { Case } from "./cases.ts";
import { type Entry, fillForm, type Unplaced, type VatForm } from "./form.ts";
import { place, type RatedSlice } from "./placement.ts";
import { shortfallOf } from "./shortfall.ts";
import { BOXES } from "./tables.ts";
import { type Basis, followsPayments } from "./timing.ts";

const REASONS = {
  excess: { en: "more paid than billed", de: "mehr gezahlt als berechnet" },
  counted: {
    en: "settled for less but counted in full: a price cut or bad debt would take this off",
    de: "mit weniger ausgeglichen, aber voll enthalten: bei Nachlass oder Ausfall abzuziehen",
  },
  uncounted: {
    en: "settled for less and counted as paid: an offset or a fee would add this",
    de:
      "mit weniger ausgeglichen, nur die Zahlung enthalten: bei Verrechnung oder Gebühr zuzurechnen",
  },
  reminder: { en: "payment on a reminder", de: "Zahlung auf eine Mahnung" },
  stray: { en: "payment on no booked document", de: "Zahlung ohne gebuchten Beleg" },
  exempt: {
    en: "a Kleinunternehmer deducts no input VAT",
    de: "Kleinunternehmer ziehen keine Vorsteuer ab",
  },
} satisfies Record<string, Phrase>;

export interface Evidence {
  period: Period;
  cases: readonly Case[];
  slicesOf(known: Case): RatedSlice[];
  strays: History["strays"];
  /** A Kleinunternehmer who showed no VAT in the period, and so owes only self-assessed tax. */
  isExempt: boolean;
}

type RatedShare = RatedSlice & Pick<Entry, "day" | "note">;

/** The parts of a document that count in the period, with the sign they have in the books. */
export function ratedShares(known: Case, slices: RatedSlice[], basis: Basis): RatedShare[] {
  const sign = signOf(known.document);
  return known.shares[basis].flatMap(({ day, amount, before, note }) =>
    portionOf(slices, amount, before).map((slice) => ({
      ...slice,
      net: sign * slice.net,
      tax: sign * slice.tax,
      gross: sign * slice.gross,
      day,
      note,
    }))
  );
}

/** Money that fell short or was too much, for a reason that sevDesk does not keep. */
function differences(known: Case, period: Period, basis: Basis): Unplaced[] {
  const { document, settledOn } = known;
  if (document.tax === 0 || document.foreign) return [];
  const difference = (day: Day, amount: Cents, reason: Phrase): Unplaced[] =>
    portionOf([document], signOf(document) * amount)
      .map(({ net, tax }) => ({ document, day, base: net, tax, reason }));
  const inside = receiptsOf(known).filter(({ day }) => inPeriod(day, period));
  const excess = sumOf(inside, (receipt) => receipt.excess);
  if (excess !== 0) return difference(inside.at(-1)?.day ?? "", excess, REASONS.excess);
  const shortfall = shortfallOf(known);
  if (!settledOn || !inPeriod(settledOn, period) || shortfall?.cause !== "unknown") return [];
  return followsPayments(known, known, basis)
    ? difference(settledOn, shortfall.amount, REASONS.uncounted)
    : difference(settledOn, -shortfall.amount, REASONS.counted);
}

function strayPayment({ payment, document }: History["strays"][number]): Unplaced {
  const reason = document?.type === "reminder" ? REASONS.reminder : REASONS.stray;
  return { document, day: payment.date ?? "", base: payment.amount, tax: 0, reason };
}

export function formFor(evidence: Evidence, basis: Basis): VatForm {
  const { cases, period, isExempt } = evidence;
  const entries: Entry[] = [];
  const unplaced = evidence.strays.map(strayPayment);
  for (const known of cases) {
    const { document } = known;
    unplaced.push(...differences(known, period, basis));
    if (known.shares[basis].length === 0) continue;
    for (const share of ratedShares(known, evidence.slicesOf(known), basis)) {
      for (const placed of place(share, document, known)) {
        if (placed.base === 0 && placed.tax === 0) continue;
        const row = { ...placed, document, day: share.day, note: share.note };
        if ("reason" in row) unplaced.push(row);
        else if (!isExempt) entries.push(row);
        else if (["input", "deducted"].includes(BOXES.get(row.kz)?.tax ?? "")) {
          unplaced.push({ ...row, reason: REASONS.exempt });
        } else if (document.side === "expense") entries.push(row);
      }
    }
  }
  return fillForm(entries, unplaced);
}
