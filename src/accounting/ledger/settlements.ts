/** Joins documents with the payment log: what was paid when, and what was never paid. */
import type { Day } from "../../core/day.ts";
import { type Cents, scale, sumOf } from "../../core/money.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { kindOfModel } from "../../sevdesk/kinds.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { paymentSign } from "../open_items/amount.ts";
import { isPosted, type Posted, signOf } from "./posting.ts";

const SLIGHT_PERCENT = 5;
const SLIGHT_CENTS = 100;

/** In EUR, and signed like the document's gross sum. */
interface Instalment {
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
  /** The sum of the credit notes that were issued against it. */
  credited: Cents;
}

/** Ids are unique only within a kind. */
export function keyOf(kind: DocumentKind | undefined, id: string | undefined): string {
  return `${kind}:${id}`;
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

/** One settlement for each of `documents` that is part of the books. */
export function settle(documents: readonly Document[], log: readonly Payment[]): Settlement[] {
  const known = new Map(documents.map((row) => [keyOf(row.kind, row.id), row]));
  const paid = Map.groupBy(log, (row) => keyOf(row.kind, row.documentId));
  const settlements = new Map<Document | undefined, Settlement>();
  for (const [key, document] of known) {
    if (!isPosted(document)) continue;
    const { origin } = document;
    settlements.set(document, {
      document,
      origin: origin ? known.get(keyOf(kindOfModel(origin.objectName), origin.id)) : undefined,
      payments: instalmentsOf(document, paid.get(key) ?? []),
      cancelledOn: undefined,
      settledOn: undefined,
      shortfall: 0,
      credited: 0,
    });
  }
  for (const { document, origin } of settlements.values()) {
    const source = settlements.get(origin);
    if (source && document.type === "cancellation") source.cancelledOn = document.date;
    if (source && document.kind === "credit_note") source.credited += document.gross;
  }
  settlements.forEach(close);
  return [...settlements.values()];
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
