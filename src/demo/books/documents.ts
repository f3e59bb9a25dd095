/** Drafts: making, editing, copying and deleting them. */
import { BOOKED_KINDS, type DocumentKind } from "../../core/toolsets.ts";
import type { Contact, Document, DocumentRef, Ledger, Position } from "../ledger.ts";
import { COMMISSIONS, KINDS } from "../tables/kinds.ts";
import { EXCHANGE_RATES, UNIT } from "../tables/lookups.ts";
import { taxRule } from "../tables/tax_rules.ts";
import { append, type Books, edit, given, nextId, remove, today } from "./books.ts";
import { nameOf } from "./contacts.ts";
import { peekNumber, sequenceOf } from "./numbers.ts";
import { recalculate } from "./sums.ts";
import { isTagOf, untag } from "./tags.ts";

/** A field that is given must have a value. */
export interface DocumentFields extends Partial<Omit<Document, "positions">> {
  positions?: Partial<Position>[];
}

export function refTo({ kind, id }: Document): DocumentRef {
  return { kind, id };
}

export function isDraft({ kind, status }: Document): boolean {
  return status === KINDS[kind].draft;
}

/** Invoices, credit notes and vouchers that are no drafts. */
export function bookedDocuments({ documents }: Ledger): Document[] {
  return BOOKED_KINDS.flatMap((kind) => documents[kind]).filter((row) => !isDraft(row));
}

/** The documents of `kind` that were made from `source`. */
export function derivedFrom(books: Books, source: Document, kind: DocumentKind): Document[] {
  return books.ledger.documents[kind]
    .filter(({ origin }) => origin?.id === source.id && origin.kind === source.kind);
}

/** What the web app fills in when a contact is picked. */
export function addressedTo(contact: Contact): DocumentFields {
  const { street = null, zip = null, city = null, country = "de" } = contact.addresses[0] ?? {};
  const addressName = nameOf(contact);
  const address = `${addressName}\n${street ?? ""}\n${zip ?? ""} ${city ?? ""}`.trim();
  return { contactId: contact.id, addressName, street, zip, city, country, address };
}

function usualAccount({ side, taxRule }: Document): string {
  return side === "expense" ? "4900" : taxRule === 11 ? "8195" : "8400";
}

export function newPosition(books: Books, document: Document, fields: Partial<Position>): Position {
  const isVoucher = document.kind === "voucher";
  const rates = taxRule(document.taxRule)?.rates;
  return {
    order: document.positions.length,
    name: isVoucher ? null : "Leistung",
    text: null,
    quantity: 1,
    price: 0,
    discount: 0,
    taxRate: [1, 9].includes(document.taxRule) || !rates ? 19 : 0,
    unitId: UNIT.piece,
    partId: null,
    optional: false,
    account: isVoucher ? usualAccount(document) : null,
    legacy: document.taxType !== null,
    isAsset: false,
    net: 0,
    tax: 0,
    gross: 0,
    ...given(fields),
    id: nextId(books, `${KINDS[document.kind].model}Pos`),
    documentId: document.id,
  };
}

function setPositions(books: Books, document: Document, positions: Partial<Position>[]): void {
  document.positions = [];
  for (const fields of positions) document.positions.push(newPosition(books, document, fields));
}

function sideOf(kind: DocumentKind, fields: DocumentFields): Document["side"] {
  if (kind !== "voucher") {
    return COMMISSIONS.includes(fields.bookingCategory ?? "") ? "expense" : "revenue";
  }
  return taxRule(fields.taxRule ?? 0)?.side === "revenue" ? "revenue" : "expense";
}

export function addDraft(books: Books, kind: DocumentKind, fields: DocumentFields): Document {
  const { company, documents, users } = books.ledger;
  const side = fields.side ?? sideOf(kind, fields);
  const usual = company.smallBusiness ? { revenue: 11, expense: 10 } : { revenue: 1, expense: 9 };
  const rule = fields.taxRule ?? usual[side];
  const date = fields.date === undefined ? today(books) : fields.date;
  const document: Document = {
    id: nextId(books, KINDS[kind].model),
    created: books.now(),
    updated: books.now(),
    kind,
    type: KINDS[kind].types[0],
    status: KINDS[kind].draft,
    number: null,
    side,
    date,
    time: 0,
    deliveryDate: date,
    deliveryUntil: null,
    timeToPay: kind === "invoice" ? company.timeToPay : null,
    paymentDeadline: null,
    skontoPercent: 0,
    skontoDays: 0,
    contactId: null,
    supplierName: null,
    vatId: null,
    iban: null,
    header: null,
    headText: null,
    footText: null,
    note: null,
    address: null,
    addressName: null,
    street: null,
    zip: null,
    city: null,
    country: kind === "voucher" ? null : "de",
    deliveryCountry: null,
    taxRule: rule,
    taxType: company.system === "1.0" ? taxRule(rule)?.taxType ?? "default" : null,
    taxText: null,
    bookingCategory: kind === "credit_note" ? "UNDERACHIEVEMENT" : null,
    currency: "EUR",
    exchangeRate: EXCHANGE_RATES[fields.currency ?? "EUR"] ?? 1,
    foreign: null,
    showNet: true,
    positions: [],
    discount: null,
    byRate: [],
    net: 0,
    tax: 0,
    gross: 0,
    paid: 0,
    payDate: null,
    sendDate: null,
    sendType: null,
    locked: null,
    cancelled: false,
    origin: null,
    recurrence: null,
    reminder: null,
    eInvoice: false,
    layout: null,
    contactPersonId: users[0]?.id ?? null,
    paymentMethodId: null,
    costCentreId: null,
    fileId: null,
  };
  setPositions(books, Object.assign(document, fields), fields.positions ?? []);
  recalculate(document);
  return append(documents[kind], document);
}

/** Given `positions` replace all that are there. */
export function editDocument(books: Books, document: Document, fields: DocumentFields): Document {
  const { positions, ...header } = fields;
  edit(books, document, header);
  if (positions) setPositions(books, document, positions);
  recalculate(document);
  return document;
}

const INHERITED = [
  "contactId",
  "address",
  "addressName",
  "street",
  "zip",
  "city",
  "country",
  "deliveryCountry",
  "taxRule",
  "taxType",
  "taxText",
  "currency",
  "exchangeRate",
  "showNet",
  "discount",
  "contactPersonId",
  "costCentreId",
] as const;

/** A draft with the recipient, taxes and positions of `source`, which becomes its origin. */
export function deriveDraft(
  books: Books,
  source: Document,
  kind: DocumentKind,
  fields: DocumentFields,
): Document {
  return addDraft(books, kind, {
    ...Object.fromEntries(INHERITED.map((key) => [key, source[key]])),
    positions: source.positions.filter((position) => !position.optional),
    origin: refTo(source),
    ...fields,
  });
}

export function deleteDocument(books: Books, document: Document): void {
  const { ledger } = books;
  const { kind } = document;
  remove(ledger.documents[kind], (row) => row === document);
  remove(ledger.files, (file) => file.id === document.fileId);
  untag(books, (relation) => isTagOf(relation, document));
  const sequence = sequenceOf(document);
  if (kind === "order" && document.number === peekNumber(books, sequence, -1)) {
    ledger.counters[sequence]--;
  }
}
