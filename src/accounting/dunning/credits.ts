/** Which credit notes of an invoice may still lower what its customer owes. */
import { byId } from "../../core/collections.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readBankAccounts, readTransaction } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { readPaymentsOf } from "../documents/payments.ts";
import { readFollowUps } from "../lifecycle/dependents.ts";
import { isUnpaid } from "../open_items/amount.ts";

/** How much of `payments` went over a clearing account, signed like them. */
async function clearedOf(books: Books, payments: readonly Payment[]): Promise<Cents> {
  const [accounts, lines] = await Promise.all([
    readBankAccounts(books).then(byId),
    Promise.all(
      payments.map(({ transactionId: id }) => id ? readTransaction(books, id) : undefined),
    ),
  ]);
  const cleared = payments.filter((_, index) =>
    accounts.get(lines[index]?.bankAccountId ?? "")?.type === "clearing"
  );
  return sumOf(cleared, ({ amount }) => amount);
}

/** What of a paid credit note was not refunded in money, and so is due to be deducted. */
async function offsetOf(books: Books, credit: Document): Promise<Cents> {
  const payments = await readPaymentsOf(books, credit);
  return payments.length === 0 ? credit.gross : -await clearedOf(books, payments);
}

/** Those that are open, and those that were offset without the invoice getting its half of that. */
export async function readUndeducted(
  books: Books,
  invoice: Document,
  batchSize: number,
): Promise<Document[]> {
  const credits = await readFollowUps(books, invoice.id, "credit_note", batchSize);
  const open = credits.filter(isUnpaid);
  const paid = credits.filter(({ status }) => status === "paid");
  if (paid.length === 0) return open;
  const [offsets, deducted] = await Promise.all([
    Promise.all(paid.map(async (credit) => ({ credit, amount: await offsetOf(books, credit) }))),
    readPaymentsOf(books, invoice).then((payments) => clearedOf(books, payments)),
  ]);
  let left = deducted;
  const missing = offsets.filter(({ amount }) => {
    if (amount > left) return true;
    left -= amount;
    return false;
  });
  return [...open, ...missing.map(({ credit }) => credit)];
}
