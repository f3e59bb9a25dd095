/**
 * Why a document was settled for less. sevDesk takes the reason with the payment and does not give
 * it back, so only the amount tells.
 */
import { type Cents, scale, sumOf } from "../../core/money.ts";
import { type Instalment, isSlight, type Settlement } from "../ledger/settlements.ts";

export interface Shortfall {
  /** Without what a credit note has offset. */
  amount: Cents;
  /** Skonto lowers the tax, and a fee does not. `unagreed` is Skonto beside the invoice's terms. */
  cause: "skonto" | "unagreed" | "fee" | "unknown";
}

export const ROUNDING_CENTS = 2;
const USUAL_PERCENTS = [1, 2, 3, 4, 5];
/** Below this, a fee too often comes to a whole percentage by chance. */
const TELLING_CENTS = 100;

function meetsTerms({ document }: Settlement, amount: Cents, offset: Cents): boolean {
  const { skonto, gross, net } = document;
  return skonto !== null &&
    [gross, net, gross - offset].some((sum) =>
      Math.abs(amount - scale(sum, skonto.percent, 100)) <= ROUNDING_CENTS
    );
}

function causeOf(settlement: Settlement, amount: Cents, offset: Cents): Shortfall["cause"] {
  const { document: { kind, side, gross, foreign }, payments, credited } = settlement;
  if (amount < 0 || payments.length === 0) return "unknown";
  if (meetsTerms(settlement, amount, offset)) return "skonto";
  if (foreign || credited > offset || !isSlight(amount, gross)) return "unknown";
  // No bank takes a fee off what we pay.
  if (side === "expense") return "skonto";
  if (kind === "credit_note") return "unknown";
  const isRound = USUAL_PERCENTS.some((percent) => amount === scale(gross - offset, percent, 100));
  return isRound && amount >= TELLING_CENTS ? "unagreed" : "fee";
}

export function shortfallOf(settlement: Settlement): Shortfall | undefined {
  const { document, origin, shortfall, credited } = settlement;
  // A credit note and its invoice can settle each other without money.
  const isOffset = shortfall === credited || (document.kind === "credit_note" && origin);
  if (shortfall * document.gross <= 0 || isOffset) return undefined;
  const offset = credited < shortfall && !meetsTerms(settlement, shortfall, 0) ? credited : 0;
  return { amount: shortfall - offset, cause: causeOf(settlement, shortfall - offset, offset) };
}

/** The Skonto that was taken off a document. */
export function skontoOf(settlement: Settlement): Cents {
  const shortfall = shortfallOf(settlement);
  return shortfall && ["skonto", "unagreed"].includes(shortfall.cause) ? shortfall.amount : 0;
}

/**
 * The parts of a credit note that the Skonto on its invoice had taken off already, and that must
 * not lower the tax again. They show when it is refunded less that Skonto, and at the latest when
 * the credit notes come to more than the invoice was worth after it.
 */
export function skontoCredited(note: Settlement): Instalment[] {
  const { document, lowers: invoice, payments, settledOn, shortfall } = note;
  const skonto = invoice ? skontoOf(invoice) : 0;
  if (!invoice || skonto === 0) return [];
  const { credits, document: { gross } } = invoice;
  const reached = credits.filter(({ date }) => date >= document.date).map(({ date: day }) => {
    const credited = sumOf(credits, (row) => row.date <= day ? row.gross : 0);
    const beyond = Math.min(credited - (gross - skonto), skonto);
    return { day, amount: beyond > 0 ? scale(beyond, document.gross, credited) : 0 };
  });
  const isKeptBack = payments.length > 0 &&
    [skonto, scale(skonto, document.gross, gross)].some((sum) =>
      Math.abs(shortfall - sum) <= ROUNDING_CENTS
    );
  if (settledOn && isKeptBack) reached.push({ day: settledOn, amount: shortfall });
  let before = 0;
  return reached.sort((a, b) => a.day < b.day ? -1 : 1).flatMap(({ day, amount }) => {
    const more = amount - before;
    if (more <= 0) return [];
    before = amount;
    const taken = invoice.settledOn ?? day;
    return { day: taken > day ? taken : day, amount: more };
  });
}
