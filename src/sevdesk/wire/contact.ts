import type * as z from "zod";
import * as wire from "./values.ts";

const contactStatus = wire.statusOf({ 100: "lead", 500: "pending", 1000: "active" } as const);

/** sevDesk's `surename` is the first name. */
function displayName(get: wire.Get): string | null {
  return get("name", wire.text) ??
    ([get("surename", wire.text), get("familyname", wire.text)].filter(Boolean).join(" ") || null);
}

/** A contact as other records embed it. Without the embed it has only its id. */
export const contactRefSchema = wire.row((get) => ({
  id: get("id", wire.refId),
  name: displayName(get),
  number: get("customerNumber", wire.text),
  iban: get("bankAccount", wire.text),
}));

export const contactSchema = wire.row((get) => ({
  id: get("id", wire.id),
  name: displayName(get) ?? "",
  type: get("name", wire.text) ? "organisation" as const : "person" as const,
  firstName: get("surename", wire.text),
  lastName: get("familyname", wire.text),
  number: get("customerNumber", wire.text),
  status: get("status", contactStatus),
  categoryId: get("category", wire.refId),
  parentId: get("parent", wire.refId),
  note: get("description", wire.text),
  vatId: get("vatNumber", wire.text),
  taxNumber: get("taxNumber", wire.text),
  iban: get("bankAccount", wire.text),
  bic: get("bankNumber", wire.text),
  buyerReference: get("buyerReference", wire.text),
  governmentAgency: get("governmentAgency", wire.flag),
  exemptVat: get("exemptVat", wire.flag),
  paymentDays: get("defaultTimeToPay", wire.number),
  skontoDays: get("defaultCashbackTime", wire.number),
  skontoPercent: get("defaultCashbackPercent", wire.number),
  /** Off every invoice, in percent or in euros. */
  discount: get("defaultDiscountAmount", wire.number),
  discountIsPercent: get("defaultDiscountPercentage", wire.flag),
  updated: get("update", wire.seconds),
}));
export type Contact = z.output<typeof contactSchema>;

export const addressSchema = wire.row((get) => ({
  id: get("id", wire.id),
  name: get("name", wire.text),
  street: get("street", wire.text),
  zip: get("zip", wire.text),
  city: get("city", wire.text),
  contactId: get("contact", wire.refId),
  countryId: get("country", wire.refId),
  categoryId: get("category", wire.refId),
}));
export type Address = z.output<typeof addressSchema>;

/** An e-mail address, phone number or web site: sevDesk's CommunicationWay. */
export const channelSchema = wire.row((get) => ({
  id: get("id", wire.id),
  contactId: get("contact", wire.refId),
  type: get("type", wire.text)?.toLowerCase() ?? "",
  value: get("value", wire.text) ?? "",
  keyId: get("key", wire.refId),
  main: get("main", wire.flag),
}));
export type Channel = z.output<typeof channelSchema>;
