import { sumOf } from "../../core/money.ts";
import { readPage } from "../../sevdesk/lists.ts";
import { PAYMENTS } from "../../sevdesk/resources.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readPayments } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { needsLog, paymentSign, paymentsOf } from "../open_items/amount.ts";

/**
 * The payments of one document. The log cannot be filtered by document, but it is sorted by day:
 * one page from the day of payment usually holds them all, which their sum proves.
 */
export async function readPaymentsOf(books: Books, document: Document): Promise<Payment[]> {
  if (needsLog(document)) return paymentsOf(document, await readPayments(books));
  const paid = document.paid ?? (document.status === "paid" ? document.gross : 0);
  if (paid === 0 || document.kind === "order" || document.type === "cancellation") return [];
  const from = (document.status === "paid" ? document.payDate : null) ?? document.date;
  if (from) {
    const page = await readPage(books.api, PAYMENTS, { from }, 250);
    const found = paymentsOf(document, page.rows).filter((row) => row.amount !== 0);
    if (paymentSign(document) * sumOf(found, (row) => row.amount) === paid) return found;
  }
  return paymentsOf(document, await readPayments(books));
}
