import * as z from "zod";
import * as wire from "./values.ts";

const CONTACT_STATUSES = { 100: "lead", 500: "pending", 1000: "active" } as const;

/** sevDesk's `surename` is the first name. */
const nameFields = { id: wire.id, name: wire.text, surename: wire.text, familyname: wire.text };

function displayName(
  row: Record<"name" | "surename" | "familyname", string | null>,
): string | null {
  return row.name ?? ([row.surename, row.familyname].filter(Boolean).join(" ") || null);
}

/** A contact as other records embed it. Without the embed it has only its id. */
export const contactRefSchema = wire.row((get) => ({
  id: get("id", wire.refId),
  name: displayName({
    name: get("name", wire.text),
    surename: get("surename", wire.text),
    familyname: get("familyname", wire.text),
  }),
  number: get("customerNumber", wire.text),
  iban: get("bankAccount", wire.text),
}));

export const contactSchema = z.object({
  ...nameFields,
  status: wire.statusOf(CONTACT_STATUSES),
  customerNumber: wire.text,
  category: wire.refId,
  parent: wire.refId,
  description: wire.text,
  vatNumber: wire.text,
  taxNumber: wire.text,
  bankAccount: wire.text,
  bankNumber: wire.text,
  buyerReference: wire.text,
  governmentAgency: wire.flag,
  exemptVat: wire.flag,
  defaultTimeToPay: wire.number,
  defaultCashbackTime: wire.number,
  defaultCashbackPercent: wire.number,
  defaultDiscountAmount: wire.number,
  defaultDiscountPercentage: wire.flag,
  update: wire.seconds,
}).transform((row) => ({
  id: row.id,
  name: displayName(row) ?? "",
  type: row.name ? "organisation" as const : "person" as const,
  firstName: row.surename,
  lastName: row.familyname,
  number: row.customerNumber,
  status: row.status,
  categoryId: row.category,
  parentId: row.parent,
  note: row.description,
  vatId: row.vatNumber,
  taxNumber: row.taxNumber,
  iban: row.bankAccount,
  bic: row.bankNumber,
  buyerReference: row.buyerReference,
  governmentAgency: row.governmentAgency,
  exemptVat: row.exemptVat,
  paymentDays: row.defaultTimeToPay,
  skontoDays: row.defaultCashbackTime,
  skontoPercent: row.defaultCashbackPercent,
  /** Off every invoice, in percent or in euros. */
  discount: row.defaultDiscountAmount,
  discountIsPercent: row.defaultDiscountPercentage,
  updated: row.update,
}));
export type Contact = z.output<typeof contactSchema>;

export const addressSchema = z.object({
  id: wire.id,
  contact: wire.refId,
  name: wire.text,
  street: wire.text,
  zip: wire.text,
  city: wire.text,
  country: wire.refId,
  category: wire.refId,
}).transform(({ contact, country, category, ...row }) => ({
  ...row,
  contactId: contact,
  countryId: country,
  categoryId: category,
}));
export type Address = z.output<typeof addressSchema>;

/** An e-mail address, phone number or web site: sevDesk's CommunicationWay. */
export const channelSchema = z.object({
  id: wire.id,
  contact: wire.refId,
  type: wire.text,
  value: wire.text,
  key: wire.refId,
  main: wire.flag,
}).transform((row) => ({
  id: row.id,
  contactId: row.contact,
  type: row.type?.toLowerCase() ?? "",
  value: row.value ?? "",
  keyId: row.key,
  main: row.main,
}));
export type Channel = z.output<typeof channelSchema>;
