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
import { amount, day, difference, record } from "../fields.ts";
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

export const tool = writeTool({
  name: "sevdesk_payment_book",
  title: "Book payments",
  germanTitle: "Zahlungen buchen",
  german: GERMAN,
  toolset: "docs",
  tier: "commit",
  effect: "repeats",
  // `bookPayment` only adds, and `resetDocument` takes it back.
  destructive: false,
  description: "Book (record) a payment received or made, by transfer or in cash, full or " +
    "partial, to mark an invoice or bill as paid (settle it). To find their bank lines use " +
    "sevdesk_transaction_match. Deutsch: Zahlung, Zahlungseingang, Teilzahlung, Barzahlung " +
    "buchen, verbuchen, eintragen, Rechnung als bezahlt markieren (markier, markiere), gezahlt, " +
    "angezahlt, überwiesen, beglichen, ausgleichen, bar, Skonto.",
  input: z.object({ payments: z.array(payment).min(1).max(MAX_PLAN_ITEMS) }),
  async plan({ payments }, call) {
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
