/** Adds the placed parts of documents up to the boxes of the form. */
import type { Day } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { BOXES, type TaxRole } from "./tables.ts";

interface Amounts {
  document?: Document;
  day: Day;
  base: Cents;
  tax: Cents;
}

export interface Entry extends Amounts {
  document: Document;
  kz: string;
  note?: string;
}

/** What is in no box, and so in no total. */
export interface Unplaced extends Amounts {
  reason: Phrase;
}

export interface Box {
  kz: string;
  /** As the form takes them: the base in whole euros, and the tax derived from that. */
  base?: Cents;
  tax?: Cents;
  booksBase?: Cents;
  booksTax?: Cents;
}

export interface VatForm {
  entries: Entry[];
  unplaced: Unplaced[];
  /** Those that have an entry, in the order of the form. */
  boxes: Box[];
  /** Box 83, from the other boxes as the form takes them. */
  formPayable: Cents;
  /** The rest is as the books have it. Self-assessed tax counts in `payable` only. */
  outputVat: Cents;
  inputVat: Cents;
  payable: Cents;
}

function boxesOf(entries: readonly Entry[]): Box[] {
  const byBox = Map.groupBy(entries, (entry) => entry.kz);
  return [...BOXES].flatMap(([kz, { base, tax, rate }]) => {
    const own = byBox.get(kz);
    if (!own) return [];
    const [booksBase, booksTax] = [sumOf(own, (row) => row.base), sumOf(own, (row) => row.tax)];
    const euros = Math.trunc(booksBase / 100) + 0;
    return {
      kz,
      ...base && { base: euros * 100, booksBase },
      ...tax && { tax: rate ? euros * rate : booksTax, booksTax },
    };
  });
}

export function fillForm(entries: Entry[], unplaced: Unplaced[]): VatForm {
  const boxes = boxesOf(entries);
  const total = (role: TaxRole, field: "tax" | "booksTax"): Cents =>
    sumOf(boxes, (box) => BOXES.get(box.kz)?.tax === role ? box[field] ?? 0 : 0);
  const payable = (field: "tax" | "booksTax"): Cents =>
    total("output", field) + total("owed", field) - total("input", field) -
    total("deducted", field);
  return {
    entries,
    unplaced,
    boxes,
    formPayable: payable("tax"),
    outputVat: total("output", "booksTax"),
    inputVat: total("input", "booksTax"),
    payable: payable("booksTax"),
  };
}
