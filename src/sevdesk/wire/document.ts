import * as z from "zod";
import { addDays, type Day } from "../../core/day.ts";
import { isObject } from "../../core/json.ts";
import type { Cents, Sums } from "../../core/money.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { type DocumentStatus, type DocumentType, KINDS } from "../kinds.ts";
import { contactRefSchema } from "./contact.ts";
import { type Position, positionSchema } from "./position.ts";
import * as wire from "./values.ts";

/** An invoice, credit note, order or voucher. `net`, `tax` and `gross` are in EUR, as stored. */
export interface Document extends Sums {
  kind: DocumentKind;
  id: string;
  number: string | null;
  type: DocumentType;
  /** As stored: a cancelled invoice says `paid`, and only its cancellation tells. */
  status: DocumentStatus;
  /** Commission credit notes are expenses; other credit notes lower revenue. */
  side: "revenue" | "expense";
  title: string | null;
  date: Day | null;
  deliveryDate: Day | null;
  deliveryUntil: Day | null;
  dueDate: Day | null;
  /** Means something only at status `paid`, and not on cancellations. */
  payDate: Day | null;
  sentDate: Day | null;
  contactId: string | null;
  contactName: string | null;
  /** These two are known only where the contact was embedded. */
  contactNumber: string | null;
  contactIban: string | null;
  currency: string;
  /** What a discount on the whole document takes off its positions; negative. */
  discounts: Cents;
  /** The sums in `currency`, unless that is EUR. */
  foreign: Sums | null;
  /** `null` where sevDesk keeps none, as on credit notes: the payment log knows. */
  paid: Cents | null;
  skonto: { percent: number; days: number } | null;
  /** Bookkeeping 2.0. A record from 1.0 has only `taxType`, and `taxSetId` if that is `custom`. */
  taxRule: number | null;
  taxType: string | null;
  taxSetId: string | null;
  countryId: string | null;
  /** ISO code of the country of supply under OSS. */
  deliveryCountry: string | null;
  /** The supplier's, as a voucher states them. */
  vatId: string | null;
  iban: string | null;
  costCentreId: string | null;
  /** What it was made from: the invoice of a cancellation, reminder or credit note, a template… */
  origin: { id: string; objectName: string } | null;
  /** The attached receipt. */
  fileId: string | null;
  dunningLevel: number;
  /** Of a template: the ISO duration between documents, the next and the last day. */
  recurrence: { interval: string | null; next: Day | null; end: Day | null } | null;
  locked: boolean;
  /** Unix seconds of the last edit. Payments and finalizing may leave it alone. */
  updated: number;
  /** Only when they were embedded or read. */
  positions?: Position[];
}

/** Self-billing: the company credits a supplier. */
const COMMISSIONS = ["PROVISION", "ROYALTY_ASSIGNED", "ROYALTY_UNASSIGNED"];

const positionsSchema = wire.listOf(positionSchema);

function sideOf(kind: DocumentKind, get: wire.Get): Document["side"] {
  // `C` (credit) is the expense and `D` the revenue, which is easy to get backwards.
  if (kind === "voucher") return get("creditDebit", wire.text) === "D" ? "revenue" : "expense";
  return COMMISSIONS.includes(get("bookingCategory", wire.text) ?? "") ? "expense" : "revenue";
}

function recurrenceOf(get: wire.Get): Document["recurrence"] {
  return {
    interval: get("accountIntervall", wire.text) ?? get("recurringInterval", wire.text),
    next: get("accountNextInvoice", wire.day) ?? get("recurringNextVoucher", wire.day),
    end: get("accountEndDate", wire.day) ?? get("recurringEndDate", wire.day),
  };
}

function toDocument(kind: DocumentKind, get: wire.Get): Document {
  const names = KINDS[kind];
  const statuses: Readonly<Record<number, DocumentStatus>> = names.statuses;
  const types: Readonly<Record<string, DocumentType>> = names.types;
  const type = types[get(names.typeField, wire.text) ?? Object.keys(types)[0] ?? ""] ?? "unknown";
  const date = get(names.dateField, wire.day);
  const contact = get(names.contactField, contactRefSchema);
  const currency = get("currency", wire.text)?.toUpperCase() ?? "EUR";
  const skonto = get("discount", wire.number);
  const sourceId = get("refSrcInvoice", wire.refId);
  return {
    kind,
    id: get("id", wire.id),
    number: get(names.numberField, wire.text),
    type,
    status: statuses[get("status", wire.number) ?? 0] ?? "unknown",
    side: sideOf(kind, get),
    title: get("header", wire.text),
    date,
    deliveryDate: get("deliveryDate", wire.day),
    deliveryUntil: get("deliveryDateUntil", wire.day),
    dueDate: kind === "invoice" && date
      ? addDays(date, get("timeToPay", wire.number) ?? 0)
      : get("paymentDeadline", wire.day),
    payDate: get("payDate", wire.day),
    sentDate: get("sendDate", wire.day),
    contactId: contact.id,
    contactName: get("supplierName", wire.text) ?? contact.name ??
      get("supplierNameAtSave", wire.text) ?? get("addressName", wire.text),
    contactNumber: contact.number,
    contactIban: contact.iban,
    currency,
    net: get("sumNet", wire.cents),
    tax: get("sumTax", wire.cents),
    gross: get("sumGross", wire.cents),
    discounts: get("sumDiscounts", wire.cents),
    foreign: currency === "EUR" ? null : {
      net: get("sumNetForeignCurrency", wire.cents),
      tax: get("sumTaxForeignCurrency", wire.cents),
      gross: get("sumGrossForeignCurrency", wire.cents),
    },
    paid: get("paidAmount", wire.centsOrNull),
    skonto: skonto ? { percent: skonto, days: get("discountTime", wire.number) ?? 0 } : null,
    taxRule: Number(get("taxRule", wire.refId)) || null,
    taxType: get("taxType", wire.text),
    taxSetId: get("taxSet", wire.refId),
    countryId: get("addressCountry", wire.refId),
    deliveryCountry: get("deliveryAddressCountry", wire.text)?.toUpperCase() ?? null,
    vatId: get("vatNumber", wire.text),
    iban: get("iban", wire.text),
    costCentreId: get("costCentre", wire.refId),
    origin: sourceId ? { id: sourceId, objectName: "Invoice" } : get("origin", wire.anyRef),
    fileId: get("document", wire.refId),
    dunningLevel: get("dunningLevel", wire.number) ?? 0,
    recurrence: type === "template" ? recurrenceOf(get) : null,
    locked: get("enshrined", wire.flag),
    updated: get("update", wire.seconds),
    positions: get("positions", positionsSchema),
  };
}

function schemaOf(kind: DocumentKind): z.ZodType<Document> {
  return wire.row((get) => toDocument(kind, get));
}

export const documentSchemas: Readonly<Record<DocumentKind, z.ZodType<Document>>> = {
  invoice: schemaOf("invoice"),
  credit_note: schemaOf("credit_note"),
  order: schemaOf("order"),
  voucher: schemaOf("voucher"),
};

/** `null` if the row lacks the key. An embedded property may be a flag, or an object with one. */
const flagIfSent = z.transform((value: unknown) =>
  value === undefined ? null : wire.flag.parse(isObject(value) ? value.value : value)
);

/** The long fields, which are read for one document at a time and not kept for whole lists. */
export const documentDetailsSchema = z.object({
  headText: wire.text,
  footText: wire.text,
  address: wire.text,
  addressName: wire.text,
  addressStreet: wire.text,
  addressZip: wire.text,
  addressCity: wire.text,
  customerInternalNote: wire.text,
  taxText: wire.text,
  showNet: flagIfSent,
  timeToPay: wire.number,
  contactPerson: wire.refId,
  paymentMethod: wire.refId,
  sendType: wire.text,
  bookingCategory: wire.text,
  version: wire.number,
  sumDiscounts: wire.cents,
  reminderTotal: wire.centsOrNull,
  propertyIsEInvoice: flagIfSent,
});
type DocumentDetails = z.output<typeof documentDetailsSchema>;

/** The total in the document's own currency, where `gross` is in EUR. */
export function ownGross({ foreign, gross }: Document): Cents {
  return foreign?.gross ?? gross;
}

export interface FullDocument extends Document {
  details: DocumentDetails;
}
