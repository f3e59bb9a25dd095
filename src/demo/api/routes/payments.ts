/** Booking payments, and taking them back. */
import * as z from "zod";
import { BOOKED_KINDS } from "../../../core/toolsets.ts";
import { byId } from "../../books/books.ts";
import { isDraft } from "../../books/documents.ts";
import { addTransaction, book, paymentsOf, unbook } from "../../books/payments.ts";
import { counterparty } from "../../books/settle.ts";
import { recalculate } from "../../books/sums.ts";
import type { Document, Transaction } from "../../ledger.ts";
import { KINDS } from "../../tables/kinds.ts";
import { EXCHANGE_RATES } from "../../tables/lookups.ts";
import { isoDay } from "../../time.ts";
import { cents, day, parse, ref } from "../body.ts";
import { type Answer, type Context, found, refuseIf, type Routes } from "../exchange.ts";
import { refuseCredited, refuseLocked } from "../validation.ts";
import { documentRef } from "../values.ts";
import { writtenDocument } from "./saved.ts";
import { onDocuments } from "./target.ts";

const bookingSchema = z.object({
  amount: cents,
  date: day,
  type: z.enum(["FULL_PAYMENT", "N", "CB", "CF", "O", "OF", "MTC"]),
  checkAccount: ref("CheckAccount"),
  checkAccountTransaction: ref("CheckAccountTransaction").nullish(),
});

/** The line that is named or, on an account without a bank behind it, a new one. */
function lineFor(
  document: Document,
  { books }: Context,
  booking: z.output<typeof bookingSchema>,
): Transaction {
  const { amount, date, type, checkAccount: accountId, checkAccountTransaction: id } = booking;
  const account = found(byId(books.ledger.bankAccounts, accountId), "CheckAccount");
  if (!id) {
    const isOnline = account.type === "bank_feed" || account.type === "file_import";
    refuseIf(isOnline, 422, null, "An online account needs an existing transaction");
    const fields = { accountId, amount, date, purpose: document.number };
    return addTransaction(books, { ...counterparty(books, document), ...fields });
  }
  const line = found(byId(books.ledger.transactions, id), "CheckAccountTransaction");
  refuseIf(line.accountId !== accountId, 422, null, "The transaction is on another account");
  refuseIf(line.deleted || line.status > 200, 422, null, "The transaction is not open");
  const differs = type === "FULL_PAYMENT" && Math.abs(line.amount) !== Math.abs(amount);
  refuseIf(differs, 422, null, "A full payment must have the amount of its transaction");
  return line;
}

/** Neither the sign nor the size of the amount is checked against the document. */
function bookAmount(document: Document, context: Context): Answer {
  const { books } = context;
  const { kind, status } = document;
  const booking = parse(bookingSchema, context.body);
  const draftCode = kind === "invoice" ? 90102 : kind === "credit_note" ? 7200 : null;
  refuseIf(isDraft(document), 422, draftCode, "A draft cannot be paid");
  refuseIf(status === 1000, 400, kind === "voucher" ? 751 : 750, "The document is already paid");
  const isGone = booking.type === "CF" && books.ledger.company.system === "2.0";
  refuseIf(isGone, 422, null, "The type CF is gone in 2.0");
  const isMoneyOut = booking.type === "FULL_PAYMENT" && booking.amount < 0;
  refuseIf(isMoneyOut, 422, null, "A full payment cannot be negative");
  const transaction = lineFor(document, context, booking);
  const { id, amount, date } = book(books, document, { ...booking, transaction });
  return {
    objects: {
      id,
      objectName: `${KINDS[kind].model}Log`,
      [KINDS[kind].key]: documentRef(document),
      fromStatus: String(status),
      toStatus: String(document.status),
      [kind === "voucher" ? "amountPayed" : "ammountPayed"]: String(amount / 100),
      bookingDate: isoDay(date),
    },
  };
}

function removePayments(document: Document, { books }: Context): void {
  const { kind, currency } = document;
  const payments = paymentsOf(books, document);
  if (kind === "voucher") refuseLocked(document);
  const isLocked = payments
    .some(({ transactionId }) => byId(books.ledger.transactions, transactionId)?.locked);
  refuseIf(isLocked, 422, 322, "A payment is enshrined");
  refuseIf(document.cancelled || document.type === "SR", 422, 421, "The invoice is cancelled");
  refuseCredited(document, books);
  unbook(books, document);
  if (kind === "voucher" && currency !== "EUR" && payments.length > 0) {
    document.exchangeRate = EXCHANGE_RATES[currency] ?? document.exchangeRate;
    recalculate(document);
  }
}

export const PAYMENT_ROUTES: Routes = onDocuments(BOOKED_KINDS, {
  "PUT /bookAmount": bookAmount,
  "PUT /resetToOpen": (document, context) => {
    refuseIf(
      document.status <= KINDS[document.kind].open,
      422,
      null,
      "The status can only go down",
    );
    removePayments(document, context);
    return writtenDocument(context, document);
  },
  "PUT /resetToDraft": (document, context) => {
    const { draft, open } = KINDS[document.kind];
    refuseLocked(document);
    const isTooFar = document.kind !== "voucher" && document.status > open;
    refuseIf(document.status < open || isTooFar, 422, null, "Only an open document can be reset");
    removePayments(document, context);
    Object.assign(document, { status: draft, sendDate: null, sendType: null });
    return writtenDocument(context, document);
  },
});
