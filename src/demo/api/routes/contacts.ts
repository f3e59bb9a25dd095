import * as z from "zod";
import { byId, edit, remove } from "../../books/books.ts";
import { addAddress, addChannel, addContact } from "../../books/contacts.ts";
import type { Address, Channel, Contact } from "../../ledger.ts";
import { CHANNEL_KEYS } from "../../tables/lookups.ts";
import {
  category,
  country,
  entryId,
  flag,
  note,
  number,
  parse,
  ref,
  requireKeys,
  text,
} from "../body.ts";
import { type Context, found, refuseIf, type Routes } from "../exchange.ts";
import { addresses, channels, contacts, findAddress, findChannel } from "../resources/contacts.ts";
import { DELETED, written } from "./saved.ts";

const contactSchema = z.object({
  name: note,
  surename: note,
  familyname: note,
  customerNumber: note,
  status: number,
  category: category("Contact"),
  parent: ref("Contact").nullable(),
  description: note,
  academicTitle: note,
  gender: note,
  vatNumber: note,
  taxNumber: note,
  bankAccount: note,
  bankNumber: note,
  buyerReference: note,
  governmentAgency: flag,
  exemptVat: flag,
  defaultTimeToPay: number.nullable(),
  defaultCashbackPercent: number.nullable(),
  defaultCashbackTime: number.nullable(),
}).partial().transform((body): Partial<Contact> => ({
  name: body.name,
  firstName: body.surename,
  lastName: body.familyname,
  number: body.customerNumber,
  status: body.status,
  categoryId: body.category,
  parentId: body.parent,
  note: body.description,
  title: body.academicTitle,
  gender: body.gender,
  vatId: body.vatNumber,
  taxNumber: body.taxNumber,
  iban: body.bankAccount,
  bic: body.bankNumber,
  buyerReference: body.buyerReference,
  governmentAgency: body.governmentAgency,
  exemptVat: body.exemptVat,
  timeToPay: body.defaultTimeToPay,
  skontoPercent: body.defaultCashbackPercent,
  skontoDays: body.defaultCashbackTime,
}));

const addressSchema = z.object({
  contact: ref("Contact"),
  name: note,
  street: note,
  zip: note,
  city: note,
  country,
  category: category("ContactAddress").nullable(),
}).partial().transform(({ contact, category, ...rest }): Partial<Address> => (
  { ...rest, contactId: contact, categoryId: category }
));

const channelSchema = z.object({
  contact: ref("Contact"),
  type: z.enum(["EMAIL", "PHONE", "WEB", "MOBILE"]),
  value: text,
  key: entryId("CommunicationWayKey", CHANNEL_KEYS),
  main: flag,
}).partial().transform(({ contact, key, ...rest }): Partial<Channel> => (
  { ...rest, contactId: contact, keyId: key }
));

function contactOf({ books }: Context, id?: string): Contact {
  return found(byId(books.ledger.contacts, id), "Contact");
}

export const CONTACT_ROUTES: Routes = {
  "POST /Contact": (context) => {
    const fields = parse(contactSchema, context.body);
    requireKeys(fields, ["categoryId", fields.name ? "name" : "lastName"]);
    const contact = addContact(context.books, { ...fields, status: fields.status ?? 100 });
    return written(context, contacts, contact);
  },
  "PUT /Contact/{id}": (context) => {
    const changes = parse(contactSchema, context.body);
    return written(context, contacts, edit(context.books, contactOf(context, context.id), changes));
  },
  "DELETE /Contact/{id}": (context) => {
    const { ledger } = context.books;
    const { id } = contactOf(context, context.id);
    const isUsed = Object.values(ledger.documents)
      .some((documents) => documents.some(({ contactId }) => contactId === id));
    refuseIf(isUsed, 200, 159, "The contact is still referenced");
    remove(ledger.contacts, (contact) => contact.id === id);
    return DELETED;
  },
  "POST /ContactAddress": (context) => {
    const fields = parse(addressSchema, context.body);
    requireKeys(fields, ["contactId", "country", "categoryId"]);
    const contact = contactOf(context, fields.contactId);
    return written(context, addresses, addAddress(context.books, contact, fields));
  },
  "PUT /ContactAddress/{id}": (context) => {
    const { books, id, body } = context;
    const address = found(findAddress(books.ledger, id), "ContactAddress");
    return written(context, addresses, edit(books, address, parse(addressSchema, body)));
  },
  "POST /CommunicationWay": (context) => {
    const fields = parse(channelSchema, context.body);
    requireKeys(fields, ["contactId", "type", "value", "keyId"]);
    const contact = contactOf(context, fields.contactId);
    return written(context, channels, addChannel(context.books, contact, fields));
  },
  "PUT /CommunicationWay/{id}": (context) => {
    const { books, id, body } = context;
    const channel = found(findChannel(books.ledger, id), "CommunicationWay");
    return written(context, channels, edit(books, channel, parse(channelSchema, body)));
  },
};
