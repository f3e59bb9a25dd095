/** The requests that move a document or a bank line from one state to another. */
import { type Day, unixAt } from "../../core/day.ts";
import { type Cents, toDecimal } from "../../core/money.ts";
import { textToHtml } from "../html.ts";
import { codeOf, KINDS } from "../kinds.ts";
import { type ApiRequest, ref, refFilter } from "../request.ts";
import { TRANSACTION_STATUSES } from "../wire/banking.ts";
import type { Document } from "../wire/document.ts";

export type DocumentRef = Pick<Document, "kind" | "id">;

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
      // sevDesk refuses a full payment of money that goes out; a part that covers all settles.
      type: PAYMENT_TYPES[type === "full" && amount < 0 ? "none" : type],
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

export function transactionStatusRequest(id: string, status: "open" | "private"): ApiRequest {
  const body = { status: Number(codeOf(TRANSACTION_STATUSES, status)) };
  return { method: "PUT", path: `/CheckAccountTransaction/${id}`, body };
}

export function cancelRequest(id: string): ApiRequest {
  return { method: "POST", path: pathOf({ kind: "invoice", id }, "cancelInvoice") };
}

export function deleteRequest(model: string, id: string): ApiRequest {
  return { method: "DELETE", path: `/${model}/${id}` };
}

export interface Mail {
  to: string;
  cc: readonly string[];
  bcc: readonly string[];
  subject: string;
  /** Plain text. */
  text: string;
  /** The XML of an e-invoice is attached in place of the PDF. */
  xml: boolean;
}

export function mailRequest(document: DocumentRef, mail: Mail): ApiRequest {
  return {
    method: "POST",
    path: pathOf(document, "sendViaEmail"),
    body: {
      toEmail: mail.to,
      subject: mail.subject,
      text: textToHtml(mail.text),
      copy: false,
      ccEmail: mail.cc.join(",") || undefined,
      bccEmail: mail.bcc.join(",") || undefined,
      sendXml: mail.xml || undefined,
    },
  };
}

/** sevDesk documents the invoice both in the query and in the body. */
export function reminderRequest(invoiceId: string): ApiRequest {
  return {
    method: "POST",
    path: "/Invoice/Factory/createInvoiceReminder",
    query: refFilter("invoice", "Invoice", invoiceId),
    body: { invoice: ref("Invoice", invoiceId) },
  };
}
