/** The requests that move a document or a bank line from one state to another. */
import { type Day, germanDay, unixAt } from "../core/day.ts";
import { type Cents, toDecimal } from "../core/money.ts";
import { codeOf, KINDS } from "./kinds.ts";
import { type ApiRequest, ref } from "./request.ts";
import { TRANSACTION_STATUSES } from "./wire/banking.ts";
import type { Document } from "./wire/document.ts";

export type DocumentRef = Pick<Document, "kind" | "id">;

/** Why less money than is open closes a document. With `none` it does not. */
export const DIFFERENCES = ["skonto", "bank_fee", "currency", "other", "none"] as const;
export type Difference = typeof DIFFERENCES[number];

/** Bookkeeping 2.0 has dropped `CF`, the type for exchange differences; `O` works on both. */
const PAYMENT_TYPES = {
  full: "FULL_PAYMENT",
  none: "N",
  skonto: "CB",
  bank_fee: "MTC",
  currency: "O",
  other: "O",
} as const;

function pathOf({ kind, id }: DocumentRef, action: string): string {
  return `/${KINDS[kind].model}/${id}/${action}`;
}

export function paymentRequest(document: DocumentRef, payment: {
  /** Signed like the bank line. sevDesk takes a wrong sign without a word. */
  amount: Cents;
  date: Day;
  type: keyof typeof PAYMENT_TYPES;
  bankAccountId: string;
  transactionId?: string;
}): ApiRequest {
  const { amount, date, type, bankAccountId, transactionId } = payment;
  return {
    method: "PUT",
    path: pathOf(document, "bookAmount"),
    body: {
      amount: toDecimal(amount),
      date: unixAt(date, "12:00:00"),
      type: PAYMENT_TYPES[type],
      checkAccount: ref("CheckAccount", bankAccountId),
      checkAccountTransaction: transactionId && ref("CheckAccountTransaction", transactionId),
    },
  };
}

export function resetRequest(document: DocumentRef, to: "open" | "draft"): ApiRequest {
  return { method: "PUT", path: pathOf(document, to === "open" ? "resetToOpen" : "resetToDraft") };
}

export function enshrineRequest(document: DocumentRef): ApiRequest {
  return { method: "PUT", path: pathOf(document, "enshrine") };
}

/** Finalizes a sales document as "downloaded", which mails nothing. */
export function finalizeRequest(document: DocumentRef): ApiRequest {
  const body = { sendType: "VPDF", sendDraft: false };
  return { method: "PUT", path: pathOf(document, "sendBy"), body };
}

/** Sends no positions and no rate: with a rate, sevDesk converts stored positions a second time. */
export function finalizeVoucherRequest(draft: Document): ApiRequest {
  const voucher = {
    id: Number(draft.id),
    objectName: "Voucher",
    mapAll: true,
    status: 100,
    voucherType: "VOU",
    creditDebit: draft.side === "revenue" ? "D" : "C",
    voucherDate: draft.date ? germanDay(draft.date) : undefined,
    description: draft.number,
    currency: draft.currency,
    ...draft.contactId
      ? { supplier: ref("Contact", draft.contactId) }
      : { supplierName: draft.contactName },
    ...draft.taxRule ? { taxRule: ref("TaxRule", draft.taxRule) } : {
      taxType: draft.taxType,
      taxSet: draft.taxSetId ? ref("TaxSet", draft.taxSetId) : undefined,
    },
  };
  const body = { voucher, voucherPosSave: null, voucherPosDelete: null };
  return { method: "POST", path: "/Voucher/Factory/saveVoucher", body };
}

export function transactionStatusRequest(id: string, status: "open" | "private"): ApiRequest {
  const body = { status: Number(codeOf(TRANSACTION_STATUSES, status)) };
  return { method: "PUT", path: `/CheckAccountTransaction/${id}`, body };
}
