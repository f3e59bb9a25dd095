/** What a draft needs to know of its recipient. */
import type { Language } from "../../core/text.ts";
import type { Discount, DraftAddress } from "../../sevdesk/draft.ts";
import type { Address, Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Entry } from "../../sevdesk/wire/reference.ts";
import { type Books, early } from "../books.ts";
import { readContact } from "../contacts/read.ts";
import { billingAddress, invoicingEmail } from "../contacts/recipient.ts";
import type { ContactPlan, ContactWishes } from "../master_data/contact.ts";
import { findCountry, readTable, tableLookup } from "../reference.ts";
import { countryOfVatId } from "../tax/eu.ts";

export interface Customer {
  /** `null` while the contact is still to be created. */
  id: string | null;
  name: string;
  /** The organisation that a person belongs to. */
  organisation: string | null;
  isBusiness: boolean;
  vatId: string | null;
  exemptVat: boolean;
  buyerReference: string | null;
  email: string | null;
  address: Pick<Address, "name" | "street" | "zip" | "city"> | null;
  /** Of the address, or else of the VAT ID, or else Germany. */
  country: Entry;
  paymentDays: number | null;
  skonto: { percent: number; days: number } | null;
  discount: Omit<Discount, "text"> | null;
}

async function countryFor(
  books: Books,
  countryId: string | null | undefined,
  vatId: string | null,
): Promise<Entry> {
  const issuer = countryOfVatId(vatId);
  const known = (await readTable(books, "countries")).some(({ code }) => code === issuer);
  return (await tableLookup(books, "countries"))(countryId) ??
    findCountry(books, known && issuer ? issuer : "DE");
}

/** Starts the reads for a draft that follows `document`, and so most likely has its contact. */
export function expectCustomer(books: Books, { contactId: id }: Pick<Document, "contactId">): void {
  if (id) early(readContact(books, id), billingAddress(books, id), invoicingEmail(books, id));
}

/** A person without an address or VAT ID of their own is billed under their organisation's. */
export async function customerOf(books: Books, contact: Contact): Promise<Customer> {
  const parentId = contact.type === "person" ? contact.parentId : null;
  const [own, email, parent, parents] = await Promise.all([
    billingAddress(books, contact.id),
    invoicingEmail(books, contact.id),
    parentId ? readContact(books, parentId) : undefined,
    parentId ? billingAddress(books, parentId) : undefined,
  ]);
  const address = own ?? parents ?? null;
  const vatId = contact.vatId ?? parent?.vatId ?? null;
  const { skontoPercent: percent, skontoDays: days, discount, discountIsPercent } = contact;
  return {
    id: contact.id,
    name: contact.name,
    organisation: parent?.name ?? null,
    isBusiness: contact.type === "organisation" || Boolean(parent ?? vatId),
    vatId,
    exemptVat: contact.exemptVat,
    buyerReference: contact.buyerReference,
    email: email ?? null,
    address,
    country: await countryFor(books, address?.countryId, vatId),
    paymentDays: contact.paymentDays,
    skonto: percent && days ? { percent, days } : null,
    discount: discount ? { value: discount, isPercent: discountIsPercent } : null,
  };
}

export async function futureCustomer(
  books: Books,
  { street, zip, city, ...wishes }: ContactWishes,
  { name, type, writes }: ContactPlan,
): Promise<Customer> {
  const address = writes.details.find(({ write }) => write.model === "ContactAddress");
  const vatId = wishes.vatId || null;
  return {
    id: null,
    name,
    organisation: null,
    isBusiness: type === "organisation" || vatId !== null,
    vatId,
    exemptVat: false,
    buyerReference: wishes.buyerReference || null,
    email: wishes.email ?? null,
    address: { name: null, street: street || null, zip: zip || null, city: city || null },
    country: await countryFor(books, address?.write.fields.countryId?.toString(), vatId),
    paymentDays: null,
    skonto: null,
    discount: null,
  };
}

/** sevDesk copies nothing from the contact, so a draft carries the whole address. */
export function addressOf(customer: Customer, language: Language): DraftAddress {
  const { address, country } = customer;
  const { street = null, zip = null, city = null } = address ?? {};
  const name = address?.name ?? customer.organisation ?? customer.name;
  const attention = customer.organisation && name !== customer.name ? customer.name : null;
  const land = language === "en" && country.code?.length === 2
    ? new Intl.DisplayNames("en", { type: "region" }).of(country.code)
    : country.name;
  const lines = [
    name,
    attention,
    street,
    [zip, city].join(" ").trim(),
    country.code !== "DE" && land,
  ];
  return { text: lines.filter(Boolean).join("\n"), name, street, zip, city, countryId: country.id };
}
