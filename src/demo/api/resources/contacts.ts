import { nameOf } from "../../books/contacts.ts";
import type { Address, Channel, Contact, Ledger, Part } from "../../ledger.ts";
import { countryId } from "../../tables/countries.ts";
import { CATEGORY } from "../../tables/lookups.ts";
import { CHANGE_FILTERS, contains, equals } from "../filters.ts";
import { defineResource } from "../resource.ts";
import { decimal, flag, money, ref } from "../values.ts";

export function findAddress({ contacts }: Ledger, id: string): Address | undefined {
  return contacts.flatMap((contact) => contact.addresses).find((row) => row.id === id);
}

export function findChannel({ contacts }: Ledger, id: string): Channel | undefined {
  return contacts.flatMap((contact) => contact.channels).find((row) => row.id === id);
}

export const addresses = defineResource<Address>({
  model: "ContactAddress",
  rows: ({ contacts }) => contacts.flatMap((contact) => contact.addresses),
  find: findAddress,
  filters: { "contact[id]": equals((row) => row.contactId) },
  fields: (row) => ({
    contact: ref("Contact", row.contactId),
    street: row.street,
    zip: row.zip,
    city: row.city,
    country: ref("StaticCountry", countryId(row.country)),
    category: ref("Category", row.categoryId),
    name: row.name,
    name2: null,
    name3: null,
    name4: null,
  }),
});

export const channels = defineResource<Channel>({
  model: "CommunicationWay",
  rows: ({ contacts }) => contacts.flatMap((contact) => contact.channels),
  find: findChannel,
  filters: {
    "contact[id]": equals((row) => row.contactId),
    type: equals((row) => row.type),
    main: equals((row) => flag(row.main)),
  },
  fields: (row) => ({
    contact: ref("Contact", row.contactId),
    type: row.type,
    value: row.value,
    key: ref("CommunicationWayKey", row.keyId),
    main: flag(row.main),
  }),
});

export const contacts = defineResource<Contact>({
  model: "Contact",
  rows: (ledger) => ledger.contacts,
  sortKey: (row) => -(Number(row.number?.replace(/\D/g, "")) || 0),
  shown: ({ depth }) => depth === "1" ? undefined : (row) => row.name !== null,
  filters: {
    ...CHANGE_FILTERS,
    name: contains(nameOf),
    customerNumber: equals((row) => row.number),
    "parent[id]": equals((row) => row.parentId),
    "category[id]": equals((row) => row.categoryId),
    city: equals((row) => row.addresses[0]?.city),
    zip: equals((row) => row.addresses[0]?.zip),
  },
  embeds: {
    addresses: (row, context, nested) =>
      row.addresses.map((address) => addresses.render(context, address, nested)),
    mainAddress: ({ addresses: [first] }, context, nested) =>
      first && addresses.render(context, first, nested),
    communicationWays: (row, context, nested) =>
      row.channels.map((channel) => channels.render(context, channel, nested)),
  },
  fields: (row) => ({
    name: row.name,
    status: String(row.status),
    customerNumber: row.number,
    parent: ref("Contact", row.parentId),
    surename: row.firstName,
    familyname: row.lastName,
    titel: null,
    category: ref("Category", row.categoryId),
    description: row.note,
    academicTitle: row.title,
    gender: row.gender,
    name2: null,
    birthday: null,
    vatNumber: row.vatId,
    bankAccount: row.iban,
    bankNumber: row.bic,
    defaultCashbackTime: decimal(row.skontoDays),
    defaultCashbackPercent: decimal(row.skontoPercent),
    defaultTimeToPay: decimal(row.timeToPay),
    taxNumber: row.taxNumber,
    taxOffice: null,
    exemptVat: flag(row.exemptVat),
    defaultDiscountAmount: decimal(row.discount?.value ?? null),
    defaultDiscountPercentage: flag(row.discount?.isPercent ?? true),
    buyerReference: row.buyerReference,
    governmentAgency: flag(row.governmentAgency),
  }),
});

/** DATEV's debtor and creditor numbers. */
export const accountingContacts = defineResource<Contact>({
  model: "AccountingContact",
  rows: (ledger) => ledger.contacts,
  filters: { "contact[id]": equals((row) => row.id) },
  fields: ({ id, categoryId, number }) => {
    const offset = (Number(number) || 0) % 10_000;
    const isSupplier = categoryId === CATEGORY.supplier;
    return {
      contact: ref("Contact", id),
      debitorNumber: isSupplier ? null : String(10_000 + offset),
      creditorNumber: isSupplier ? String(70_000 + offset) : null,
    };
  },
});

export const parts = defineResource<Part>({
  model: "Part",
  rows: (ledger) => ledger.parts,
  filters: { name: equals((row) => row.name), partNumber: equals((row) => row.number) },
  fields: (row) => {
    const gross = money(row.price * (1 + row.taxRate / 100));
    return {
      name: row.name,
      partNumber: row.number,
      text: row.text,
      category: ref("Category", row.categoryId),
      stock: String(row.stock),
      stockEnabled: flag(row.stockEnabled),
      unity: ref("Unity", row.unitId),
      // In real accounts this is sometimes the net price and sometimes the gross one.
      price: row.stockEnabled ? gross : money(row.price),
      priceNet: money(row.price),
      priceGross: gross,
      pricePurchase: null,
      taxRate: String(row.taxRate),
      status: String(row.status),
      internalComment: null,
    };
  },
});
