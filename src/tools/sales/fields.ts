/** The input fields that invoices, credit notes and orders share. */
import * as z from "zod";
import { amount, clearable, day, heading, period, record, taxRate, text } from "../fields.ts";

const percent = z.number().min(0).max(100);
const days = z.int().min(0).max(365);

const position = z.object({
  name: text(255),
  quantity: z.number().min(0).max(999_999),
  price: z.number().min(-999_999_999).max(999_999_999).describe("Per unit"),
  taxRate: taxRate.describe("%; needed for a taxable sale"),
  unit: text(60).describe("hour, day…; default piece"),
  text: clearable(4000),
  part: record.describe("A product, which fills in the rest"),
  discount: percent.describe("%"),
}).partial();

function listOf<T extends z.ZodType>(item: T): z.ZodArray<T> {
  return z.array(item).max(100).refine((list) => list.length > 0, "must not be empty");
}

export const positions = listOf(position);
export const orderPositions = listOf(position.extend({ optional: z.boolean().optional() }));

export const draftFields = {
  contact: record,
  positions,
  pricesAre: z.enum(["net", "gross"]),
  date: day,
  title: heading,
  headText: clearable(4000),
  footText: clearable(4000),
  taxRule: text(40).describe("Asked for when open: eu_service, eu_goods, non_eu_service, export…"),
  contactPerson: record.describe("Your own user"),
  language: z.enum(["de", "en"]),
};

/** A credit note takes these from its invoice. */
export const dealFields = {
  reference: clearable(200).describe("The customer's order number"),
  currency: z.string().max(3).toUpperCase()
    .refine((code) => Intl.supportedValuesOf("currency").includes(code), "is no ISO 4217 code"),
  discountPercent: percent,
  discountAmount: amount,
};

export const invoiceFields = {
  servicePeriod: period.describe("Day, 2026-07 or from..to"),
  paymentDays: days.describe("Until due"),
  skontoPercent: percent,
  skontoDays: days,
  paymentMethod: record,
  costCentre: record,
  deliveryCountry: text(60).describe("For OSS"),
  eInvoice: z.boolean(),
};
