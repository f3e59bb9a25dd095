/** The fields of one voucher, as all three voucher tools take them. */
import * as z from "zod";
import * as fields from "../fields.ts";
import { MAX_PLAN_ITEMS } from "../plan.ts";

const position = z.object({
  gross: fields.signedAmount.optional(),
  net: fields.signedAmount.optional(),
  taxRate: z.number().min(0).max(100),
  account: fields.record.optional(),
  text: fields.text().optional(),
  asset: z.boolean().optional(),
});

export const voucherFields = {
  file: fields.text(1000).optional(),
  supplier: fields.record.optional().describe("A contact, or any name"),
  number: fields.text().optional().describe(
    "The supplier's invoice number; if none, its date and time",
  ),
  date: fields.day.optional(),
  deliveryDate: fields.day.optional(),
  dueDate: fields.day.optional(),
  side: z.enum(["expense", "revenue"]).optional(),
  account: fields.record.optional().describe("Booking account: number or name"),
  taxRule: fields.record.optional()
    .describe("Asked for when open: input_vat, reverse_charge, reverse_charge_eu…"),
  positions: z.array(position).min(1).max(50).optional().describe(
    "gross or net, in currency. A refund is negative",
  ),
  currency: z.string().trim().max(3).toUpperCase()
    .refine((code) => /^[A-Z]{3}$/.test(code), "must be a code such as USD").optional(),
  exchangeRate: z.number().min(0).max(10_000).optional().describe("EUR per unit"),
  costCentre: fields.record.optional(),
};

export const force = z.boolean().optional()
  .describe("Despite a suspected duplicate or other addressee");

export function vouchersOf<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<{ vouchers: z.ZodArray<z.ZodObject<Shape>> }> {
  return z.object({ vouchers: z.array(z.object(shape)).min(1).max(MAX_PLAN_ITEMS) });
}
