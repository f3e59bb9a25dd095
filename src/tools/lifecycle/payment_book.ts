import * as z from "zod";
import { nameOf, rereadDocument } from "../../accounting/documents/find.ts";
import { needsLog, openAmount } from "../../accounting/open_items/amount.ts";
import type { Booking } from "../../accounting/payments/allocate.ts";
import { bookPayment } from "../../accounting/payments/book.ts";
import { planNamedPayments } from "../../accounting/payments/named.ts";
import {
  openAfter,
  paymentCells,
  paymentRecords,
  paymentWarnings,
} from "../../accounting/payments/preview.ts";
import { UserError } from "../../core/errors.ts";
import { formatMoney } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import { BOOKED_KINDS } from "../../core/toolsets.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import { amount, clearable, day, difference, record } from "../fields.ts";
import { MAX_PLAN_ITEMS, planEach } from "../plan.ts";
import { writeTool } from "../tool.ts";
import { documentItem, outcomeOf } from "./batch.ts";
import { GERMAN } from "./german.ts";

const REPEATED: Phrase = {
  en: "It already has a payment of this amount on this day. This would be a second one.",
  de: "An diesem Tag ist schon eine Zahlung in dieser Höhe gebucht; dies wäre eine zweite.",
};

const payment = z.object({
  kind: z.enum(BOOKED_KINDS),
  document: record.describe("Id or number"),
  transaction: record.optional().describe("The bank line's id; payments may share one"),
  amount: amount.optional().describe("EUR; default: what is open"),
  date: day.optional(),
  bankAccount: record.optional().describe("Cash or clearing account, if no transaction"),
  difference: difference.optional(),
});

const remark = clearable(200).optional();

/** A row of `transaction_match`. What only explains the match is accepted and not read. */
const match = z.object({
  transactionId: record,
  documents: z.array(z.object({
    kind: payment.shape.kind,
    id: record,
    number: remark,
    amount: amount.optional(),
    difference: z.enum(["skonto"]).optional(),
  })).min(1).max(MAX_PLAN_ITEMS),
  date: remark,
  amount: remark,
  left: remark,
  currency: remark,
  name: remark,
  purpose: remark,
  confidence: remark,
  reasons: z.array(clearable(1000)).max(MAX_PLAN_ITEMS).optional(),
});

function paymentsOf(
  { transactionId, documents }: z.output<typeof match>,
): z.output<typeof payment>[] {
  return documents.map(({ kind, id, amount, difference }) => (
    { kind, document: `id:${id}`, transaction: `id:${transactionId}`, amount, difference }
  ));
}

export const tool = writeTool({
  name: "sevdesk_payment_book",
  title: "Book payments",
  germanTitle: "Zahlungen buchen",
  german: GERMAN,
  toolset: "docs",
  tier: "commit",
  effect: "repeats",
  undoneBy: ({ tool }) => tool === "sevdesk_document_reset",
  // `bookPayment` only adds, and `resetDocument` takes it back.
  destructive: false,
  description: "Book (record) a payment received or made, by transfer or in cash, full or " +
    "partial, to mark an invoice or bill as paid (settle it). To find their bank lines use " +
    "sevdesk_transaction_match. Deutsch: Zahlung, Zahlungseingang, Teilzahlung, Barzahlung " +
    "buchen, verbuchen, eintragen, Rechnung als bezahlt markieren (markier, markiere), gezahlt, " +
    "angezahlt, überwiesen, beglichen, ausgleichen, bar, Skonto.",
  input: z.object({
    payments: z.array(payment).max(MAX_PLAN_ITEMS).optional(),
    matches: z.array(match).max(MAX_PLAN_ITEMS).optional()
      .describe(
        "Rows of sevdesk_transaction_match, whole or with transactionId and documents only",
      ),
  }),
  async plan({ payments: named = [], matches = [] }, call) {
    const payments = [...named, ...matches.flatMap(paymentsOf)];
    if (payments.length === 0 || payments.length > MAX_PLAN_ITEMS) {
      throw new UserError(
        `Pass payments or matches, for 1 to ${MAX_PLAN_ITEMS} documents in all.`,
      );
    }
    const planned = await planNamedPayments(call, payments);
    return planEach(planned, (result, index) => {
      if (result instanceof UserError) throw result;
      const { document, booking, repeated } = result;
      const data: [DocumentRef, Booking?] = [{ kind: document.kind, id: document.id }, booking];
      const key = `payment ${index + 1} of ${document.kind}:${document.id}`;
      if (!booking) return documentItem(document, { key, data, done: outcomeOf(document) });
      const { payable, line } = booking;
      return {
        ...documentItem(document, {
          key,
          row: { date: undefined, ...paymentCells(booking) },
          details: line && { counterparty: line.name, purpose: line.purpose },
          amount: { cents: payable.sign * booking.amount },
          warnings: [...repeated ? [REPEATED] : [], ...paymentWarnings(booking)],
          data,
        }),
        records: paymentRecords(booking),
      };
    });
  },
  async apply([target, booking], steps) {
    if (booking) await bookPayment(steps, target, booking);
    const document = await rereadDocument(steps.call, target);
    const open = needsLog(document) ? undefined : formatMoney(openAmount(document));
    const stuck = booking && !booking.shared && openAfter(booking) === 0 &&
      document.status !== "paid";
    return {
      ...outcomeOf(document),
      open,
      warnings: stuck
        ? [`The payment is booked, but ${nameOf(document)} is not paid. Settle it in sevDesk.`]
        : undefined,
    };
  },
});
