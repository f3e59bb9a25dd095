/** Which documents are part of the books, with which sign, and how their sums divide. */
import { lowestIdFirst } from "../../core/collections.ts";
import type { Day } from "../../core/day.ts";
import { addSums, allocate, type Cents, scale, sumOf, type Sums } from "../../core/money.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import { UNPAID } from "../open_items/amount.ts";
import { type TaxRule, taxRuleOf } from "../tax/rules.ts";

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

/** The last day of the supply. A document that states none is taken to be dated on it. */
export function supplyDay({ deliveryUntil, deliveryDate, date }: Document): Day {
  const isRange = deliveryUntil !== null && deliveryUntil >= (deliveryDate ?? "");
  return isRange ? deliveryUntil : deliveryDate ?? date ?? "";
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

/** `parts`, with what they lack of `total` spread over them in proportion to `weights`. */
function fit(parts: readonly Cents[], total: Cents, weights = parts): Cents[] {
  const rest = allocate(total - sumOf(parts, (part) => part), weights);
  return parts.map((part, index) => part + (rest[index] ?? 0));
}

/** The tax of each group: as stored if that adds up, and else its rate on its share of `nets`. */
function taxesOf(document: Document, groups: readonly Position[][], nets: Cents[]): Cents[] {
  const stored = (field: "net" | "tax"): Cents => sumOf(groups.flat(), (row) => row[field]);
  if (stored("net") === document.net && stored("tax") === document.tax) {
    return groups.map((group) => sumOf(group, (row) => row.tax));
  }
  const rated = groups.map((group, index) => {
    const weight = sumOf(group, (row) => row.weight);
    const taxed = sumOf(group, (row) => row.weight * row.taxRate);
    return weight === 0 ? 0 : scale(nets[index] ?? 0, taxed, 100 * weight);
  });
  return fit(rated, document.tax, rated.map(Math.abs));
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
  const sorted = positions.toSorted(lowestIdFirst);
  const groups = [...Map.groupBy(sorted, keyOf).values()];
  const { net, tax, gross } = document;
  if (groups.length < 2) return [{ net, tax, gross, position: sorted[0] }];
  // Positions without amounts tell no proportions, so none of them may stand for the whole.
  if (sorted.every((position) => position.weight === 0)) return [{ net, tax, gross }];
  const nets = fit(groups.map((group) => sumOf(group, (position) => position.weight)), net);
  const taxes = taxesOf(document, groups, nets);
  // Sums that were converted from another currency one by one need not add up to the cent.
  const odd = gross - net - tax;
  return groups.map(([position], index) => {
    const [net = 0, tax = 0] = [nets[index], taxes[index]];
    return { net, tax, gross: net + tax + (index === 0 ? odd : 0), position };
  });
}

function shrink<T extends Sums>(slices: readonly T[], amount: Cents): T[] {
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

/**
 * The slices of a document, shrunk in proportion to `amount` of its gross sum. Only the running sum
 * from `before` on is rounded, so that all instalments together give the document's own sums.
 */
export function portionOf<T extends Sums>(slices: readonly T[], amount: Cents, before = 0): T[] {
  const after = shrink(slices, before + amount);
  if (before === 0) return after;
  const earlier = shrink(slices, before);
  return after.map((slice, index) => ({
    ...slice,
    ...addSums(slice, earlier[index] ?? slice, -1),
  }));
}
