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
  currency: string;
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

const rowSchema = z.object({
  id: wire.id,
  status: wire.number,
  invoiceNumber: wire.text,
  creditNoteNumber: wire.text,
  orderNumber: wire.text,
  description: wire.text,
  invoiceType: wire.text,
  creditNoteType: wire.text,
  orderType: wire.text,
  voucherType: wire.text,
  invoiceDate: wire.day,
  creditNoteDate: wire.day,
  orderDate: wire.day,
  voucherDate: wire.day,
  contact: contactRefSchema,
  supplier: contactRefSchema,
  supplierName: wire.text,
  supplierNameAtSave: wire.text,
  addressName: wire.text,
  creditDebit: wire.text,
  bookingCategory: wire.text,
  header: wire.text,
  deliveryDate: wire.day,
  deliveryDateUntil: wire.day,
  timeToPay: wire.number,
  paymentDeadline: wire.day,
  payDate: wire.day,
  sendDate: wire.day,
  currency: wire.text,
  sumNet: wire.cents,
  sumTax: wire.cents,
  sumGross: wire.cents,
  sumNetForeignCurrency: wire.cents,
  sumTaxForeignCurrency: wire.cents,
  sumGrossForeignCurrency: wire.cents,
  paidAmount: wire.centsOrNull,
  discount: wire.number,
  discountTime: wire.number,
  taxRule: wire.refId,
  taxType: wire.text,
  taxSet: wire.refId,
  addressCountry: wire.refId,
  deliveryAddressCountry: wire.text,
  vatNumber: wire.text,
  iban: wire.text,
  costCentre: wire.refId,
  origin: wire.anyRef,
  refSrcInvoice: wire.refId,
  document: wire.refId,
  dunningLevel: wire.number,
  accountIntervall: wire.text,
  accountNextInvoice: wire.day,
  accountEndDate: wire.day,
  recurringInterval: wire.text,
  recurringNextVoucher: wire.day,
  recurringEndDate: wire.day,
  enshrined: wire.flag,
  update: wire.seconds,
  positions: z.array(positionSchema).nullish(),
});
type Row = z.output<typeof rowSchema>;

/** Self-billing: the company credits a supplier. */
const COMMISSIONS = ["PROVISION", "ROYALTY_ASSIGNED", "ROYALTY_UNASSIGNED"];

function sideOf(kind: DocumentKind, row: Row): Document["side"] {
  // `C` (credit) is the expense and `D` the revenue, which is easy to get backwards.
  if (kind === "voucher") return row.creditDebit === "D" ? "revenue" : "expense";
  return COMMISSIONS.includes(row.bookingCategory ?? "") ? "expense" : "revenue";
}

function toDocument(kind: DocumentKind, row: Row): Document {
  const names = KINDS[kind];
  const statuses: Readonly<Record<number, DocumentStatus>> = names.statuses;
  const types: Readonly<Record<string, DocumentType>> = names.types;
  const typeCode = row[names.typeField] ?? Object.keys(types)[0] ?? "";
  const type = types[typeCode] ?? "unknown";
  const date = row[names.dateField];
  const contact = row[names.contactField];
  const currency = row.currency?.toUpperCase() ?? "EUR";
  return {
    kind,
    id: row.id,
    number: row[names.numberField],
    type,
    status: statuses[row.status ?? 0] ?? "unknown",
    side: sideOf(kind, row),
    title: row.header,
    date,
    deliveryDate: row.deliveryDate,
    deliveryUntil: row.deliveryDateUntil,
    dueDate: kind === "invoice" && date ? addDays(date, row.timeToPay ?? 0) : row.paymentDeadline,
    payDate: row.payDate,
    sentDate: row.sendDate,
    contactId: contact?.id ?? null,
    contactName: row.supplierName ?? contact?.name ?? row.supplierNameAtSave ?? row.addressName,
    currency,
    net: row.sumNet,
    tax: row.sumTax,
    gross: row.sumGross,
    foreign: currency === "EUR" ? null : {
      net: row.sumNetForeignCurrency,
      tax: row.sumTaxForeignCurrency,
      gross: row.sumGrossForeignCurrency,
    },
    paid: row.paidAmount,
    skonto: row.discount ? { percent: row.discount, days: row.discountTime ?? 0 } : null,
    taxRule: Number(row.taxRule) || null,
    taxType: row.taxType,
    taxSetId: row.taxSet,
    countryId: row.addressCountry,
    deliveryCountry: row.deliveryAddressCountry?.toUpperCase() ?? null,
    vatId: row.vatNumber,
    iban: row.iban,
    costCentreId: row.costCentre,
    origin: row.refSrcInvoice ? { id: row.refSrcInvoice, objectName: "Invoice" } : row.origin,
    fileId: row.document,
    dunningLevel: row.dunningLevel ?? 0,
    recurrence: type !== "template" ? null : {
      interval: row.accountIntervall ?? row.recurringInterval,
      next: row.accountNextInvoice ?? row.recurringNextVoucher,
      end: row.accountEndDate ?? row.recurringEndDate,
    },
    locked: row.enshrined,
    updated: row.update,
    positions: row.positions ?? undefined,
  };
}

function schemaOf(kind: DocumentKind): z.ZodType<Document> {
  return rowSchema.transform((row) => toDocument(kind, row));
}

export const documentSchemas: Readonly<Record<DocumentKind, z.ZodType<Document>>> = {
  invoice: schemaOf("invoice"),
  credit_note: schemaOf("credit_note"),
  order: schemaOf("order"),
  voucher: schemaOf("voucher"),
};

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
  showNet: wire.flag,
  timeToPay: wire.number,
  contactPerson: wire.refId,
  paymentMethod: wire.refId,
  sendType: wire.text,
  bookingCategory: wire.text,
  sumDiscounts: wire.cents,
  reminderTotal: wire.centsOrNull,
  // The shape of an embedded property is not recorded: a flag, or an object that holds one.
  propertyIsEInvoice: z.preprocess((value) => isObject(value) ? value.value : value, wire.flag),
});
export type DocumentDetails = z.output<typeof documentDetailsSchema>;
