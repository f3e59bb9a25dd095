import { addMonths } from "../../core/day.ts";
import { scale, sumOf } from "../../core/money.ts";
import { monthsFrom } from "../../core/period.ts";
import { readPage } from "../../sevdesk/lists.ts";
import { PROBE_ROWS } from "../../sevdesk/offsets.ts";
import { PAYMENTS } from "../../sevdesk/resources.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readPayments, readPaymentsFrom } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { needsLog, paymentSign, paymentsOf } from "../open_items/amount.ts";

const RECENT_MONTHS = 6;

/**
 * The payments of one document. The log cannot be filtered by document, but it is sorted by day:
 * one page from the day of payment usually holds them all, which their sum proves.
 */
export async function readPaymentsOf(books: Books, document: Document): Promise<Payment[]> {
  if (needsLog(document)) return paymentsOf(document, await readPayments(books));
  const paid = document.paid ?? (document.status === "paid" ? document.gross : 0);
  if (paid === 0 || document.kind === "order" || document.type === "cancellation") return [];
  const from = (document.status === "paid" ? document.payDate : null) ?? document.date;
  // The header may count Skonto as paid, which the log does not.
  const skonto = document.status === "paid" && document.skonto
    ? scale(document.gross, document.skonto.percent, 100)
    : NaN;
  const proven = (log: Payment[]): Payment[] | undefined => {
    const found = paymentsOf(document, log).filter((row) => row.amount !== 0);
    const short = paid - paymentSign(document) * sumOf(found, (row) => row.amount);
    return short === 0 || (found.length > 0 && Math.abs(short - skonto) <= 1) ? found : undefined;
  };
  // For an older document, the log since then would be most of the whole.
  const since = document.date && document.date > addMonths(books.today, -RECENT_MONTHS)
    ? monthsFrom(addMonths(document.date, -1), 1).from
    : undefined;
  return (from && proven((await readPage(books.api, PAYMENTS, { from }, PROBE_ROWS)).rows)) ||
    (since && proven(await readPaymentsFrom(books, since))) ||
    paymentsOf(document, await readPayments(books));
}
