import type { Address, Channel, Contact, Part } from "../ledger.ts";
import { CATEGORY, CHANNEL_KEY, UNIT } from "../tables/lookups.ts";
import { append, type Books, given, stamp } from "./books.ts";
import { takeNumber } from "./numbers.ts";

/** A customer, unless `categoryId` says otherwise. */
export interface ContactDraft extends Partial<Contact> {
  email?: string;
  /** Its billing address; in Germany, unless `country` says otherwise. */
  address?: Partial<Address>;
}

export function nameOf(contact: Contact): string {
  return contact.name ?? [contact.firstName, contact.lastName].filter(Boolean).join(" ");
}

export function addAddress(books: Books, contact: Contact, fields: Partial<Address>): Address {
  return append(contact.addresses, {
    ...stamp(books, "ContactAddress"),
    contactId: contact.id,
    name: null,
    street: null,
    zip: null,
    city: null,
    country: "de",
    categoryId: CATEGORY.billing,
    ...given(fields),
  });
}

export function addChannel(books: Books, contact: Contact, fields: Partial<Channel>): Channel {
  return append(contact.channels, {
    ...stamp(books, "CommunicationWay"),
    contactId: contact.id,
    type: "EMAIL",
    value: "",
    keyId: CHANNEL_KEY.work,
    main: false,
    ...given(fields),
  });
}

export function addContact(books: Books, { email, address, ...fields }: ContactDraft): Contact {
  const contact = append(books.ledger.contacts, {
    ...stamp(books, "Contact"),
    name: null,
    firstName: null,
    lastName: null,
    status: 1000,
    categoryId: CATEGORY.customer,
    parentId: null,
    note: null,
    title: null,
    gender: null,
    vatId: null,
    taxNumber: null,
    iban: null,
    bic: null,
    buyerReference: null,
    governmentAgency: false,
    exemptVat: false,
    timeToPay: null,
    skontoPercent: null,
    discount: null,
    skontoDays: null,
    addresses: [],
    channels: [],
    ...given(fields),
    number: fields.number ?? takeNumber(books, "contact"),
  });
  if (address) addAddress(books, contact, address);
  if (email) addChannel(books, contact, { value: email, main: true });
  return contact;
}

export function addPart(books: Books, fields: Partial<Part>): Part {
  return append(books.ledger.parts, {
    ...stamp(books, "Part"),
    name: "",
    number: String(1001 + books.ledger.parts.length),
    text: null,
    status: 100,
    categoryId: CATEGORY.goods,
    unitId: UNIT.piece,
    price: 0,
    taxRate: 19,
    stock: 0,
    stockEnabled: false,
    ...given(fields),
  });
}
