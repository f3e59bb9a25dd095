import * as z from "zod";
import * as wire from "./values.ts";

/** A discount on a whole document. A surcharge gets a negative `value`. */
export const discountSchema = z.object({
  id: wire.id,
  discount: z.preprocess((value) => value ?? true, wire.flag),
  percentage: wire.flag,
  value: wire.number,
  text: wire.text,
}).transform((row) => ({
  id: row.id,
  value: (row.discount ? 1 : -1) * Math.abs(row.value ?? 0),
  isPercent: row.percentage,
  text: row.text ?? "",
}));
