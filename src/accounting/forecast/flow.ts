import { addDays, type Day } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Document } from "../../sevdesk/wire/document.ts";

/** `doubtful` is shown beside the forecast and never counted in it. */
export const SOURCES = [
  "receivables",
  "payables",
  "templates",
  "bank_debits",
  "vat",
  "doubtful",
] as const;
type Source = typeof SOURCES[number];

/** Money that is expected to reach or leave the accounts. */
export interface Flow {
  source: Source;
  date: Day;
  /** In EUR, positive when it comes in. */
  amount: Cents;
  name: string | null;
  /** The open document or template. */
  document?: Document;
  /** The latest bank line of a recurring debit. */
  transactionId?: string;
  note?: string;
}

interface Week extends Period {
  inflow: Cents;
  outflow: Cents;
  /** At its end. */
  balance: Cents;
}

/** Runs of seven days from `today`. */
export function weeksOf(flows: readonly Flow[], opening: Cents, today: Day, count: number): Week[] {
  let balance = opening;
  return Array.from({ length: count }, (_, index) => {
    const week = { from: addDays(today, 7 * index), to: addDays(today, 7 * index + 6) };
    const own = flows.filter(({ date }) => inPeriod(date, week));
    const inflow = sumOf(own, ({ amount }) => Math.max(amount, 0));
    const outflow = sumOf(own, ({ amount }) => Math.max(-amount, 0));
    balance += inflow - outflow;
    return { ...week, inflow, outflow, balance };
  });
}

/** The first day that ends on the lowest balance. A week's end can hide a dip within it. */
export function lowestPoint(
  flows: readonly Flow[],
  opening: Cents,
  today: Day,
): { date: Day; balance: Cents } {
  const byDay = Map.groupBy(flows, ({ date }) => date);
  let balance = opening;
  return [...new Set([today, ...byDay.keys()])].sort().map((date) => {
    balance += sumOf(byDay.get(date) ?? [], ({ amount }) => amount);
    return { date, balance };
  }).reduce((lowest, day) => day.balance < lowest.balance ? day : lowest);
}
