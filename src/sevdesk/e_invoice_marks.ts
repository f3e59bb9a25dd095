import * as z from "zod";
import type { Day } from "../core/day.ts";
import type { List } from "./lists.ts";
import { documentDetailsSchema } from "./wire/document.ts";
import * as wire from "./wire/values.ts";

/** Which invoices are e-invoices. Plain reads leave the flag out. */
export const eInvoiceMarks: List<{ id: string; date: Day | null; isEInvoice: boolean }> = {
  path: "/Invoice",
  query: { embed: "propertyIsEInvoice" },
  schema: z.object({
    id: wire.id,
    invoiceDate: wire.day,
    propertyIsEInvoice: documentDetailsSchema.shape.propertyIsEInvoice,
  }).transform((row) => ({
    id: row.id,
    date: row.invoiceDate,
    isEInvoice: row.propertyIsEInvoice ?? false,
  })),
  dayOf: (row) => row.date,
};
