/** Which documents are part of the books, with which sign, and how their sums divide. */
import type { Day } from "../core/day.ts";
import { allocate, sumOf, type Sums } from "../core/money.ts";
import type { Document } from "../sevdesk/wire/document.ts";
import type { Position } from "../sevdesk/wire/position.ts";
import { UNPAID } from "./open_amount.ts";
import { type TaxRule, taxRuleOf } from "./tax_rules.ts";

export type Posted = Document & { date: Day };

/** Drafts, reminders, templates and orders are not part of the books. */
export function isPosted(document: Document): document is Posted {
  const { kind, type, status, date } = document;
  return (status === "paid" || UNPAID.includes(status)) && date !== null && kind !== "order" &&
    type !== "reminder" && type !== "template";
}

/** A credit note is stored positive, and lowers revenue. A cancellation is stored negative. */
export function signOf({ kind, side }: Document): 1 | -1 {
  return kind === "credit_note" && side === "revenue" ? -1 : 1;
}

/** Money that is neither revenue nor expense. */
export function isOutOfScope(rule: TaxRule | undefined): boolean {
  return rule?.name === "vat_payment" || (rule?.name.startsWith("out_of_scope") ?? false);
}

export function isInScope(document: Document): boolean {
  return !isOutOfScope(taxRuleOf(document));
}

/** The part of a document's sums that some of its positions make up. */
export interface Slice extends Sums {
  /** One of those positions; none where the header stands for the whole. */
  position?: Position;
}

/**
 * Divides the header's sums among the positions, those with the same key taken together. Positions
 * lack a discount on the whole document, so they only give the proportions.
 */
export function slicesOf(
  document: Document,
  positions: readonly Position[] = [],
  keyOf: (position: Position) => unknown = () => null,
): Slice[] {
  // The order decides who gets an odd cent, so it must not depend on how they were read.
  const sorted = positions.toSorted((a, b) => Number(a.id) - Number(b.id));
  const groups = [...Map.groupBy(sorted, keyOf).values()];
  if (groups.length < 2) {
    return [{
      net: document.net,
      tax: document.tax,
      gross: document.gross,
      position: sorted[0],
    }];
  }
  const shares = (amount: number, weigh: (position: Position) => number): number[] =>
    allocate(amount, groups.map((group) => sumOf(group, weigh)));
  const hasTax = positions.some((position) => position.tax !== 0);
  const nets = shares(document.net, (position) => position.net);
  const taxes = shares(document.tax, ({ tax, net, taxRate }) => hasTax ? tax : net * taxRate);
  // Sums that were converted from another currency one by one need not add up to the cent.
  const odd = document.gross - document.net - document.tax;
  return groups.map(([position], index) => {
    const [net = 0, tax = 0] = [nets[index], taxes[index]];
    return { net, tax, gross: net + tax + (index === 0 ? odd : 0), position };
  });
}

/** The slices of a document, shrunk in proportion to `amount` of its gross sum. */
export function portionOf<T extends Sums>(slices: readonly T[], amount: number): T[] {
  const shares = allocate(amount, slices.map((slice) => slice.gross));
  return slices.map((slice, index) => {
    const gross = shares[index] ?? 0;
    if (gross === slice.gross) return slice;
    const [tax = 0, net = 0] = allocate(gross, [slice.tax, slice.net]);
    return slice.gross === 0
      ? { ...slice, net: gross, tax: 0, gross }
      : { ...slice, net, tax, gross };
  });
}
