/** Paying and issuing as a person does it, with the bank line and the number filled in. */
import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import type { Contact, Document, Payment, Transaction } from "../ledger.ts";
import { KINDS } from "../tables/kinds.ts";
import { type Books, byId, given, today } from "./books.ts";
import { nameOf } from "./contacts.ts";
import { addDraft, addressedTo, type DocumentFields } from "./documents.ts";
import { finalize } from "./lifecycle.ts";
import { sequenceOf, takeNumber } from "./numbers.ts";
import { addTransaction, bankSign, book } from "./payments.ts";
import { round } from "./sums.ts";

interface PayOptions {
  /** With the sign of the document's total; default: all that is open. */
  amount?: Cents;
  date?: Day;
  /** `CB` for Skonto, `MTC` for bank charges: both settle the document. */
  type?: string;
  /** The bank line to use. Without one, a line is made on `accountId` or the first account. */
  transaction?: Transaction;
  accountId?: string;
}

/** The name and IBAN with which the other party of a document appears on the bank statement. */
export function counterparty(
  books: Books,
  document: Document,
): Pick<Transaction, "name" | "iban"> {
  const contact = byId(books.ledger.contacts, document.contactId);
  return {
    name: contact ? nameOf(contact) : document.supplierName,
    iban: contact?.iban ?? document.iban,
  };
}

export function pay(books: Books, document: Document, options: PayOptions = {}): Payment {
  const open = document.gross - document.paid;
  const amount = bankSign(document) * (options.amount ?? open);
  const date = options.date ?? options.transaction?.date ?? today(books);
  const transaction = options.transaction ?? addTransaction(books, {
    ...counterparty(books, document),
    ...options.accountId && { accountId: options.accountId },
    amount,
    date,
    purpose: document.number,
  });
  const type = options.type ?? ((options.amount ?? open) === open ? "FULL_PAYMENT" : "N");
  return book(books, document, { transaction, amount, date, type });
}

/**
 * Without `status` the document is finalized and open. At 750 and 1000 it is paid from a new bank
 * line on `payDate` (default: its own date), at 750 by `paid` (default: half).
 */
export interface DocumentDraft extends DocumentFields {
  contact?: Contact;
}

export function addDocument(books: Books, kind: DocumentKind, draft: DocumentDraft): Document {
  const { contact, status = KINDS[kind].open, paid, payDate, ...fields } = given(draft);
  const party = contact && (kind === "voucher" ? { contactId: contact.id } : addressedTo(contact));
  const document = addDraft(books, kind, Object.assign(party ?? {}, fields));
  if (kind === "order" || kind === "credit_note") {
    document.number ??= takeNumber(books, sequenceOf(document));
  }
  if (status === KINDS[kind].draft) return document;
  finalize(books, document);
  if (kind === "order" || status < 750) return Object.assign(document, { status });
  const amount = paid ?? (status === 750 ? round(document.gross / 2) : document.gross);
  pay(books, document, { amount, date: payDate ?? document.date ?? undefined });
  return document;
}
