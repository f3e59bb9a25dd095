import * as z from "zod";
import * as wire from "./values.ts";

export const PART_STATUSES = { 50: "inactive", 100: "active" } as const;

/** `price` may hold net or gross, so only `priceNet` and `priceGross` are read. */
export const partSchema = z.object({
  id: wire.id,
  name: wire.text,
  partNumber: wire.text,
  text: wire.text,
  status: wire.statusOf(PART_STATUSES),
  category: wire.refId,
  unity: wire.refId,
  priceNet: wire.number,
  priceGross: wire.number,
  taxRate: wire.number,
  stock: wire.number,
  stockEnabled: wire.flag,
}).transform(({ name, partNumber, category, unity, ...row }) => ({
  ...row,
  name: name ?? "",
  number: partNumber,
  categoryId: category,
  unitId: unity,
}));
export type Part = z.output<typeof partSchema>;
