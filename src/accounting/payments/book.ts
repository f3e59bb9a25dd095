import { formatMoney } from "../../core/money.ts";
import { type DocumentRef, paymentRequest } from "../../sevdesk/writes/actions.ts";
import { readPayments } from "../banking/read.ts";
import { afresh, type Books } from "../books.ts";
import { rereadDocument } from "../documents/find.ts";
import { openAmount, paymentsOf } from "../open_items/amount.ts";
import type { BookSteps } from "../steps.ts";
import type { Booking } from "./allocate.ts";
import { openAfter } from "./preview.ts";

/** Whether the payment log holds this payment, and it cannot be one from before. */
async function isBooked(books: Books, target: DocumentRef, booking: Booking): Promise<boolean> {
  const { line, amount, date, shared } = booking;
  const [document, log] = await Promise.all([
    rereadDocument(books, target),
    readPayments(afresh(books), line?.id),
  ]);
  const rows = paymentsOf(document, log);
  if (line) return rows.some(({ id }) => !line.logged.includes(id));
  // Without a line, two payments of one document can look alike.
  return !shared && Math.abs(openAmount(document, log)) === openAfter(booking) &&
    rows.some((row) => row.date === date && Math.abs(row.amount) === amount);
}

export async function bookPayment(
  steps: BookSteps,
  document: DocumentRef,
  booking: Booking,
  name = "pay",
): Promise<void> {
  const { payable, amount, date, type, account, line } = booking;
  await steps.run({
    name,
    request: paymentRequest(document, {
      amount: payable.sign * amount,
      date,
      type,
      bankAccountId: account.id,
      transactionId: line?.id,
    }),
    result: () => true,
    prove: async () => await isBooked(steps.call, document, booking) || undefined,
    check: `Look for a payment of ${formatMoney(amount)} on ${payable.name} ` +
      "with sevdesk_document_get.",
  });
}
