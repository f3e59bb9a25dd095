/** Joins documents with the payment log: what was paid when, and what was never paid. */
import type { Day } from "../../core/day.ts";
import { type Cents, scale, sumOf } from "../../core/money.ts";
import { kindOfModel } from "../../sevdesk/kinds.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { groupPayments, indexDocuments } from "../documents/by_document.ts";
import { paymentSign } from "../open_items/amount.ts";
import { isPosted, type Posted, signOf } from "./posting.ts";

const SLIGHT_PERCENT = 5;
const SLIGHT_CENTS = 100;

/** In EUR, and signed like the document's gross sum. */
export interface Instalment {
  day: Day;
  amount: Cents;
}

export interface Settlement {
  document: Posted;
  /** What it was made from, such as the invoice of a cancellation or a credit note. */
  origin?: Document;
  /** Oldest first. */
  payments: Instalment[];
  cancelledOn?: Day;
  /** The day on which it came to count as paid. */
  settledOn?: Day;
  /** What was written off on that day: Skonto, a fee, an offset. Negative if too much was paid. */
  shortfall: Cents;
  /** The credit notes that were issued against it, and their sum. */
  credits: Posted[];
  credited: Cents;
  /** Of a credit note: the settlement of its invoice. */
  lowers?: Settlement;
}

function instalmentsOf(document: Posted, log: readonly Payment[]): Instalment[] {
  const { foreign, gross, payDate, date } = document;
  const rows = log.map((row) => ({
    day: row.date ?? payDate ?? date,
    amount: paymentSign(document) * row.amount,
  })).sort((a, b) => a.day < b.day ? -1 : 1);
  // Paid from an account in the document's own currency.
  const isForeign = foreign && foreign.gross !== 0 && foreign.gross !== gross &&
    sumOf(rows, (row) => row.amount) === foreign.gross;
  if (!isForeign) return rows;
  return rows.map(({ day, amount }) => ({ day, amount: scale(amount, gross, foreign.gross) }));
}

/** The header's word for a payment that the log lacks, unless an offset can explain that. */
function statedPayments(document: Posted): Instalment[] {
  const { status, paid, gross, payDate, date } = document;
  const amount = paid ?? (status === "paid" && signOf(document) > 0 ? gross : 0);
  return amount === 0 ? [] : [{ day: payDate ?? date, amount }];
}

/** Whether so little is missing from `gross` that Skonto or a fee explains it. */
export function isSlight(shortfall: Cents, gross: Cents): boolean {
  return shortfall <= Math.max(SLIGHT_CENTS, Math.round(Math.abs(gross) * SLIGHT_PERCENT / 100));
}

/** Whether it is a paid invoice with Skonto terms. Its header does not tell if they were used. */
export function mayHaveSkonto({ kind, status, skonto }: Document): boolean {
  return kind === "invoice" && status === "paid" && skonto !== null;
}

function close(settlement: Settlement): void {
  const { document, cancelledOn } = settlement;
  // Both halves of a cancellation are stored as paid, though no money moved.
  if (cancelledOn || document.type === "cancellation") return;
  const isUnlogged = settlement.payments.length === 0 && settlement.credited !== document.gross;
  if (isUnlogged) settlement.payments = statedPayments(document);
  if (document.status !== "paid") return;
  const { gross, payDate, date } = document;
  settlement.shortfall = gross - sumOf(settlement.payments, (row) => row.amount);
  const last = settlement.payments.at(-1)?.day ?? payDate ?? date;
  // A large rest is written off or offset some time after the last payment, without a log row.
  const isLater = payDate !== null && payDate > last && !isSlight(settlement.shortfall, gross);
  settlement.settledOn = isLater ? payDate : last;
}

/** One settlement for each of `documents`, all different, that is part of the books. */
export function settle(documents: readonly Document[], log: readonly Payment[]): Settlement[] {
  const known = indexDocuments(documents);
  const paid = groupPayments(log);
  const settlements = documents.filter(isPosted).map((document): Settlement => {
    const { kind, id, origin } = document;
    const rows = paid.get(kind, id);
    return {
      document,
      origin: origin ? known.get(kindOfModel(origin.objectName), origin.id) : undefined,
      payments: rows ? instalmentsOf(document, rows) : [],
      cancelledOn: undefined,
      settledOn: undefined,
      shortfall: 0,
      credits: [],
      credited: 0,
      lowers: undefined,
    };
  });
  const followers = Map.groupBy(settlements.filter(({ origin }) => origin), ({ origin }) => origin);
  for (const settlement of settlements) {
    for (const follower of followers.get(settlement.document) ?? []) {
      const { document } = follower;
      if (document.type === "cancellation") settlement.cancelledOn = document.date;
      if (document.kind !== "credit_note") continue;
      follower.lowers = settlement;
      settlement.credits.push(document);
      settlement.credited += document.gross;
    }
    close(settlement);
  }
  return settlements;
}

/** A payment, with the part of it that lies beyond the document's sum, such as a dunning fee. */
interface Receipt extends Instalment {
  excess: Cents;
  /** What the earlier ones came to, without their excess. */
  before: Cents;
}

/** The payments with their excess split off. In another currency, a difference is just the rate. */
export function receiptsOf({ document, payments }: Settlement): Receipt[] {
  const { gross, foreign } = document;
  const clamp = (sum: Cents): Cents =>
    foreign ? sum : gross < 0 ? Math.max(sum, gross) : Math.min(sum, gross);
  let sum = 0;
  return payments.map(({ day, amount }) => {
    const before = clamp(sum);
    const counted = clamp(sum += amount) - before;
    return { day, amount: counted, excess: amount - counted, before };
  });
}
