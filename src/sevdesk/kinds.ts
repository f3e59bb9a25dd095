import { namesIn } from "../core/collections.ts";
import type { DocumentKind } from "../core/toolsets.ts";

const PAYMENT_STATUSES = { 200: "open", 750: "partly_paid", 1000: "paid" } as const;

/** What differs between the kinds of document on the wire. */
export const KINDS = {
  invoice: {
    label: "invoice",
    model: "Invoice",
    /** The key of the header in a save body, and of the parent in a position. */
    key: "invoice",
    numberField: "invoiceNumber",
    dateField: "invoiceDate",
    typeField: "invoiceType",
    contactField: "contact",
    statuses: { 50: "ended", 100: "draft", ...PAYMENT_STATUSES },
    types: {
      RE: "invoice",
      SR: "cancellation",
      MA: "reminder",
      WKR: "template",
      AR: "advance",
      TR: "partial",
      ER: "final",
    },
  },
  credit_note: {
    label: "credit note",
    model: "CreditNote",
    key: "creditNote",
    numberField: "creditNoteNumber",
    dateField: "creditNoteDate",
    typeField: "creditNoteType",
    contactField: "contact",
    statuses: { 100: "draft", ...PAYMENT_STATUSES },
    types: { CN: "credit_note" },
  },
  order: {
    label: "order",
    model: "Order",
    key: "order",
    numberField: "orderNumber",
    dateField: "orderDate",
    typeField: "orderType",
    contactField: "contact",
    statuses: {
      100: "draft",
      200: "sent",
      300: "rejected",
      500: "accepted",
      750: "partly_invoiced",
      1000: "invoiced",
    },
    types: { AN: "offer", AB: "confirmation", LI: "delivery_note" },
  },
  voucher: {
    label: "voucher",
    model: "Voucher",
    key: "voucher",
    numberField: "description",
    dateField: "voucherDate",
    typeField: "voucherType",
    contactField: "supplier",
    statuses: { 50: "draft", 100: "open", 150: "in_transfer", 750: "partly_paid", 1000: "paid" },
    types: { VOU: "voucher", RV: "template" },
  },
} as const satisfies Record<DocumentKind, object>;

type ValueOf<T> = T extends unknown ? T[keyof T] : never;
export type DocumentStatus = ValueOf<typeof KINDS[DocumentKind]["statuses"]> | "unknown";
export type DocumentType = ValueOf<typeof KINDS[DocumentKind]["types"]> | "unknown";

/** The wire code of a word in a table of statuses or types. */
export function codeOf(names: Readonly<Record<string, string>>, word: string): string | undefined {
  return Object.keys(names).find((code) => names[code] === word);
}

export function kindOfModel(model: string): DocumentKind | undefined {
  return namesIn(KINDS).find((kind) => KINDS[kind].model === model);
}
