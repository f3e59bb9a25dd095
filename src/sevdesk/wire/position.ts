import type * as z from "zod";
import { lowestIdFirst } from "../../core/collections.ts";
import { type Cents, scale, type Sums } from "../../core/money.ts";
import * as wire from "./values.ts";

/** The net amount that a line's price gives, in the document's currency. */
function priced(get: wire.Get): Cents {
  const price = get("priceNet", wire.number) ?? get("price", wire.number) ?? 0;
  return scale(price, 100 * (get("quantity", wire.number) ?? 1)) -
    Math.abs(get("sumDiscount", wire.cents));
}

/**
 * The API description gives an invoice's lines only the `Accounting` sums, and a credit note's none.
 * `weight` is the net amount in whichever currency the line has it, and serves only for proportions.
 */
function sumsOf(get: wire.Get): Sums & { weight: number } {
  const sum = (key: string): Cents | null =>
    get(key, wire.centsOrNull) ?? get(`${key}Accounting`, wire.centsOrNull);
  const net = sum("sumNet");
  return {
    net: net ?? 0,
    tax: sum("sumTax") ?? 0,
    gross: sum("sumGross") ?? 0,
    weight: net || get("sumNetForeignCurrency", wire.cents) || (net ?? priced(get)),
  };
}

/** A line of any document. Its sums are in EUR and before a discount on the whole document. */
export const positionSchema = wire.row((get) => ({
  id: get("id", wire.id),
  documentId: get("voucher", wire.refId) ?? get("creditNote", wire.refId) ??
    get("invoice", wire.refId) ?? get("order", wire.refId),
  order: get("positionNumber", wire.number) ?? 0,
  name: get("name", wire.text) ?? get("comment", wire.text),
  text: get("text", wire.text),
  partId: get("part", wire.refId),
  quantity: get("quantity", wire.number),
  unitId: get("unity", wire.refId),
  /** As typed: in the document's currency, net or gross by its `showNet`, up to 8 decimals. */
  price: get("price", wire.number),
  discount: get("discount", wire.number) ?? 0,
  /** The documented `discount` is a percentage; the flag that says otherwise may be missing. */
  discountIsPercent: get("isPercentage", wire.flagOrTrue),
  /** An option in an offer, which stays out of the totals. */
  optional: get("optional", wire.flag),
  taxRate: get("taxRate", wire.number) ?? 0,
  /** The booking account of a voucher's line. A migrated company holds both kinds. */
  accountId: get("accountDatev", wire.refId),
  legacyAccountId: get("accountingType", wire.refId),
  isAsset: get("isAsset", wire.flag),
  /** A low-value asset (GWG). */
  isLowValue: get("isGwg", wire.flag),
  ...sumsOf(get),
}));
export type Position = z.output<typeof positionSchema>;

/** A comparison for `sort`: the order in which a document shows its positions. */
export function asPrinted(a: Position, b: Position): number {
  return a.order - b.order || lowestIdFirst(a, b);
}
