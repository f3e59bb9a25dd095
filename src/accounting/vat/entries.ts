/** Turns the documents of a period into the entries of its return. */
import type { Day } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Phrase } from "../../core/text.ts";
import type { History } from "../history.ts";
import { portionOf, signOf } from "../posting.ts";
import { receiptsOf } from "../settlements.ts";
import type { Case } from "./cases.ts";
import { type Entry, fillForm, type Unplaced, type VatForm } from "./form.ts";
import { place, type RatedSlice } from "./placement.ts";
import { BOXES } from "./tables.ts";
import { type Basis, isSkonto } from "./timing.ts";

const REASONS = {
  excess: { en: "more paid than billed", de: "mehr gezahlt als berechnet" },
  short: {
    en: "settled for less: fee, price cut or bad debt",
    de: "mit weniger ausgeglichen: Gebühr, Nachlass oder Ausfall",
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

type RatedShare = RatedSlice & Pick<Entry, "day" | "isSkonto">;

/** The parts of a document that count in the period, with the sign they have in the books. */
export function ratedShares(known: Case, slices: RatedSlice[], basis: Basis): RatedShare[] {
  const sign = signOf(known.document);
  return known.shares[basis].flatMap(({ day, amount, isSkonto }) =>
    portionOf(slices, amount).map((slice) => ({
      ...slice,
      net: sign * slice.net,
      tax: sign * slice.tax,
      gross: sign * slice.gross,
      day,
      isSkonto,
    }))
  );
}

/** Money that fell short or was too much, for a reason that sevDesk does not keep. */
function differences(known: Case, period: Period): Unplaced[] {
  const { document, origin, settledOn, shortfall, credited } = known;
  if (document.tax === 0 || document.foreign) return [];
  const difference = (day: Day, amount: Cents, reason: Phrase): Unplaced[] =>
    portionOf([document], signOf(document) * amount)
      .map(({ net, tax }) => ({ document, day, base: net, tax, reason }));
  const inside = receiptsOf(known).filter(({ day }) => inPeriod(day, period));
  const excess = sumOf(inside, (receipt) => receipt.excess);
  if (excess !== 0) return difference(inside.at(-1)?.day ?? "", excess, REASONS.excess);
  // A credit note and its invoice can settle each other without money.
  const isOffset = shortfall === credited || (document.kind === "credit_note" && origin);
  const isShort = shortfall * document.gross > 0 && !isOffset && !isSkonto(known);
  return settledOn && isShort && inPeriod(settledOn, period)
    ? difference(settledOn, -shortfall, REASONS.short)
    : [];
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
    unplaced.push(...differences(known, period));
    if (known.shares[basis].length === 0) continue;
    for (const share of ratedShares(known, evidence.slicesOf(known), basis)) {
      for (const placed of place(share, document, known)) {
        if (placed.base === 0 && placed.tax === 0) continue;
        const row = { ...placed, document, day: share.day, isSkonto: share.isSkonto };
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
