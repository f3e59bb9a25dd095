import type { Day } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import type { DocumentStatus } from "../../sevdesk/kinds.ts";
import type { Payment, Transaction } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";

export const UNPAID: readonly DocumentStatus[] = ["open", "in_transfer", "partly_paid"];

/** The sign of a document's payments on the bank account. */
export function paymentSign({ kind, side }: Pick<Document, "kind" | "side">): 1 | -1 {
  return kind !== "credit_note" && side === "revenue" ? 1 : -1;
}

/** Reminders and templates stand at `open` too, and a cancellation may, but nobody owes them. */
export function isUnpaid({ status, type }: Document): boolean {
  return UNPAID.includes(status) && !["reminder", "template", "cancellation"].includes(type);
}

export function isOverdue(document: Document, today: Day): boolean {
  return isUnpaid(document) && document.dueDate !== null && document.dueDate < today;
}

/** The rows of the payment log that belong to `document`. */
export function paymentsOf(document: Document, log: readonly Payment[]): Payment[] {
  return log.filter((row) => row.documentId === document.id && row.kind === document.kind);
}

/** Partly paid without saying how much, as every such credit note: only the payment log tells. */
export function needsLog({ status, paid }: Document): boolean {
  return status === "partly_paid" && !paid;
}

/** What is still to pay, in EUR. Pass the payment `log` where the document `needsLog`. */
export function openAmount(document: Document, log: readonly Payment[] = []): Cents {
  if (!isUnpaid(document)) return 0;
  const paid = document.paid ||
    paymentSign(document) * sumOf(paymentsOf(document, log), (row) => row.amount);
  return document.gross - paid;
}

/** What no document has taken of a bank line, signed like it. Only the payment `log` tells. */
export function leftOn(line: Transaction, log: readonly Payment[]): Cents {
  if (line.status === "open") return line.amount;
  if (line.status !== "partly_booked") return 0;
  const taken = sumOf(log, (row) => row.transactionId === line.id ? row.amount : 0);
  return line.amount - taken;
}
