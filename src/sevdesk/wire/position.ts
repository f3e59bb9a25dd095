import * as z from "zod";
import * as wire from "./values.ts";

/** The documented `discount` is a percentage; the flag that says otherwise may be missing. */
const percentFlag = z.preprocess((value) => value ?? true, wire.flag);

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
  discountIsPercent: get("isPercentage", percentFlag),
  /** An option in an offer, which stays out of the totals. */
  optional: get("optional", wire.flag),
  taxRate: get("taxRate", wire.number) ?? 0,
  /** The booking account of a voucher's line. A migrated company holds both kinds. */
  accountId: get("accountDatev", wire.refId),
  legacyAccountId: get("accountingType", wire.refId),
  isAsset: get("isAsset", wire.flag),
  /** A low-value asset (GWG). */
  isLowValue: get("isGwg", wire.flag),
  net: get("sumNet", wire.cents),
  tax: get("sumTax", wire.cents),
  gross: get("sumGross", wire.cents),
}));
export type Position = z.output<typeof positionSchema>;
