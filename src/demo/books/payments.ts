import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { BankAccount, Document, Payment, Stamped, Transaction } from "../ledger.ts";
import { KINDS } from "../tables/kinds.ts";
import { append, type Books, byId, given, nextId, remove, stamp, today } from "./books.ts";

/** The types of payment that write off what is left. */
const SETTLING = ["CB", "MTC", "O", "OF", "CF"];

/** The sign that a correct payment of a positive document has on the bank account. */
export function bankSign({ kind, side }: Document): 1 | -1 {
  return kind === "credit_note" || side === "expense" ? -1 : 1;
}

export function addBankAccount(books: Books, fields: Partial<BankAccount>): BankAccount {
  return append(books.ledger.bankAccounts, {
    ...stamp(books, "CheckAccount"),
    name: "Konto",
    type: "file_import",
    iban: null,
    currency: "EUR",
    status: 100,
    ...fields,
  });
}

/** An open line of today on the first account, unless `fields` say otherwise. */
export function addTransaction(books: Books, fields: Partial<Transaction>): Transaction {
  const date = fields.date ?? fields.valueDate ?? today(books);
  const transaction: Transaction = {
    id: nextId(books, "CheckAccountTransaction"),
    created: books.now(),
    updated: books.now(),
    accountId: books.ledger.bankAccounts[0]?.id ?? "",
    status: 100,
    date,
    valueDate: date,
    amount: 0,
    assigned: 0,
    name: null,
    iban: null,
    purpose: null,
    locked: null,
    deleted: null,
  };
  return append(books.ledger.transactions, Object.assign(transaction, given(fields)));
}

function assign(transaction: Transaction, amount: Cents): void {
  transaction.assigned += amount;
  const isUsedUp = Math.abs(transaction.assigned) >= Math.abs(transaction.amount);
  transaction.status = transaction.assigned === 0 ? 100 : isUsedUp ? 400 : 200;
}

export function logPayment(
  books: Books,
  { kind, id: documentId }: Document,
  { transactionId, amount, date, type }: Omit<Payment, keyof Stamped | "kind" | "documentId">,
): Payment {
  const { id, created, updated } = stamp(books, "CheckAccountTransactionLog");
  const payment = { id, created, updated, transactionId, kind, documentId, amount, date, type };
  return append(books.ledger.payments, payment);
}

interface Booking {
  transaction: Transaction;
  /** Signed like the bank account. A wrong sign is booked all the same. */
  amount: Cents;
  date: Day;
  type: string;
}

export function book(books: Books, document: Document, booking: Booking): Payment {
  const { transaction, amount, date, type } = booking;
  const paid = document.paid + bankSign(document) * amount;
  const share = document.gross === 0 ? 1 : paid / document.gross;
  // Too much is not refused, only capped.
  const isSettled = share >= 1 || (share > 0 && SETTLING.includes(type));
  document.paid = isSettled ? document.gross : paid;
  document.status = isSettled ? 1000 : 750;
  document.payDate = date;
  assign(transaction, amount);
  return logPayment(books, document, { transactionId: transaction.id, amount, date, type });
}

export function paymentsOf({ ledger }: Books, { kind, id }: Document): Payment[] {
  return ledger.payments.filter((payment) => payment.documentId === id && payment.kind === kind);
}

function release(books: Books, { transactionId, amount }: Payment): void {
  const transaction = byId(books.ledger.transactions, transactionId);
  if (!transaction) return;
  const { accountId } = transaction;
  const type = byId(books.ledger.bankAccounts, accountId)?.type;
  if (type === "cash") {
    addTransaction(books, { accountId, amount: -amount, status: 400, purpose: "Storno" });
    return;
  }
  assign(transaction, -amount);
  if (type === "clearing") transaction.deleted = today(books);
}

/** Takes back every payment of a document. */
export function unbook(books: Books, document: Document): void {
  const payments = paymentsOf(books, document);
  for (const payment of remove(books.ledger.payments, (row) => payments.includes(row))) {
    release(books, payment);
  }
  Object.assign(document, { paid: 0, payDate: null, status: KINDS[document.kind].open });
}
