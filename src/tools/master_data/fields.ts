/** The input fields of contacts and parts. */
import * as z from "zod";
import { isIban } from "../../core/iban.ts";
import { plainCode } from "../../core/text.ts";
import { clearable, email, record, taxRate, text } from "../fields.ts";

/** A code as sevDesk should hold it: upper case, without spaces. It may be empty. */
function code(max: number, what: string, test: (code: string) => boolean): z.ZodType<string> {
  return z.string().max(max).transform(plainCode)
    .refine((value) => value === "" || test(value), `is no valid ${what}`);
}

/** Enough to write an invoice to. */
export const recipientFields = {
  name: text().describe("Organisations only; a person has firstName and lastName"),
  firstName: clearable(100),
  lastName: text(100),
  street: text(),
  zip: text(20),
  city: text(100),
  country: text(60),
  email,
  vatId: code(30, "VAT ID", (value) => /^[A-Z]{2}[A-Z\d+*.-]{2,20}$/.test(value)),
  buyerReference: clearable(100).describe("For e-invoices; Leitweg-ID"),
};

export const contactFields = z.object({
  ...recipientFields,
  organisation: record.describe("A person's employer"),
  category: text(60).describe("customer, supplier…"),
  number: text(50),
  phone: text(50),
  mobile: text(50),
  website: text(),
  taxNumber: clearable(30),
  iban: code(50, "IBAN", isIban),
  bic: code(20, "BIC", (value) => /^[A-Z]{6}[A-Z\d]{2}([A-Z\d]{3})?$/.test(value)),
  paymentDays: z.int().min(0).max(365),
  note: clearable(999),
}).partial();

/** Of one unit, so it can have more than two decimals. */
const price = z.number().min(0).max(999_999_999);

export const partFields = z.object({
  name: text(),
  number: text(50),
  text: clearable(999),
  unit: text(60),
  priceNet: price,
  priceGross: price,
  taxRate,
  stock: z.number().min(0).max(999_999),
}).partial();
