import * as z from "zod";
import * as wire from "./values.ts";

/** A line of any document. Its sums are in EUR and before a discount on the whole document. */
export const positionSchema = z.object({
  id: wire.id,
  invoice: wire.refId,
  creditNote: wire.refId,
  order: wire.refId,
  voucher: wire.refId,
  positionNumber: wire.number,
  name: wire.text,
  text: wire.text,
  comment: wire.text,
  part: wire.refId,
  quantity: wire.number,
  unity: wire.refId,
  price: wire.number,
  discount: wire.number,
  // The documented `discount` is a percentage; the flag that says otherwise may be missing.
  isPercentage: z.preprocess((value) => value ?? true, wire.flag),
  optional: wire.flag,
  taxRate: wire.number,
  accountDatev: wire.refId,
  accountingType: wire.refId,
  isAsset: wire.flag,
  sumNet: wire.cents,
  sumTax: wire.cents,
  sumGross: wire.cents,
}).transform((row) => ({
  id: row.id,
  documentId: row.voucher ?? row.creditNote ?? row.invoice ?? row.order,
  order: row.positionNumber ?? 0,
  name: row.name ?? row.comment,
  text: row.text,
  partId: row.part,
  quantity: row.quantity,
  unitId: row.unity,
  /** As typed: in the document's currency, net or gross by its `showNet`, up to 8 decimals. */
  price: row.price,
  discount: row.discount ?? 0,
  discountIsPercent: row.isPercentage,
  /** An option in an offer, which stays out of the totals. */
  optional: row.optional,
  taxRate: row.taxRate ?? 0,
  /** The booking account of a voucher's line. A migrated company holds both kinds. */
  accountId: row.accountDatev,
  legacyAccountId: row.accountingType,
  isAsset: row.isAsset,
  net: row.sumNet,
  tax: row.sumTax,
  gross: row.sumGross,
}));
export type Position = z.output<typeof positionSchema>;
