import type { Document, Sequence } from "../ledger.ts";
import { type Books, today } from "./books.ts";

export const FORMATS: Readonly<Record<Sequence, string>> = {
  RE: "RE-%NUMBER",
  GU: "GU-%YYYY-%NUMBER",
  AN: "AN-%NUMBER",
  AB: "AB-%NUMBER",
  LI: "LI-%NUMBER",
  contact: "%NUMBER",
};

export function sequenceOf({ kind, type }: Pick<Document, "kind" | "type">): Sequence {
  if (kind === "order") return type === "AB" || type === "LI" ? type : "AN";
  return kind === "credit_note" ? "GU" : "RE";
}

/** The next number, or the one `offset` away from it. */
export function peekNumber(books: Books, sequence: Sequence, offset = 0): string {
  return FORMATS[sequence].replace("%YYYY", () => today(books).slice(0, 4))
    .replace("%NUMBER", String(books.ledger.counters[sequence] + offset));
}

export function takeNumber(books: Books, sequence: Sequence): string {
  books.ledger.counters[sequence]++;
  return peekNumber(books, sequence, -1);
}
