/** Finds bills and debits that come every month or quarter. */
import { byKey, median, neighbours } from "../core/collections.ts";
import { type Day, daysBetween } from "../core/day.ts";
import type { Cents } from "../core/money.ts";

interface Occurrence {
  date: Day;
  amount: Cents;
}

const MONTH_DAYS = 365.25 / 12;
/** Weekends, holidays and February move a monthly date by this much. */
const DRIFT_DAYS = 6;
/** A phone bill or a wage varies by this share and is still the same one. */
const SPREAD = 0.35;

export function isSimilar(amount: Cents, usual: Cents): boolean {
  return Math.abs(amount - usual) <= Math.abs(usual) * SPREAD;
}

/** How many steps of `months` lie between two days; zero if they are off that beat. */
export function stepsBetween(from: Day, to: Day, months: number): number {
  const days = daysBetween(from, to);
  const steps = Math.round(days / (months * MONTH_DAYS));
  return Math.abs(days - steps * months * MONTH_DAYS) <= DRIFT_DAYS ? steps : 0;
}

/** Three rows show a beat only with one amount. Varying amounts could be chance, and need four. */
function keepsBeat(rows: readonly Occurrence[], months: number): boolean {
  const steps = neighbours(rows).map(([a, b]) => stepsBetween(a.date, b.date, months));
  const regular = steps.filter((step) => step === 1).length;
  const needed = new Set(rows.map((row) => row.amount)).size === 1 ? 2 : 3;
  return regular >= Math.max(needed, steps.length * 2 / 3);
}

/** The series among the rows of one party, each oldest first. A party can have several. */
export function findSeries<T extends Occurrence>(rows: readonly T[], months: number): T[][] {
  const sorted = rows.toSorted(byKey((row) => row.date));
  const usual = median(sorted.map((row) => row.amount)) ?? 0;
  const typical = sorted.filter((row) => isSimilar(row.amount, usual));
  const varying = keepsBeat(typical, months) ? [typical] : [];
  const rest = varying.length > 0 ? sorted.filter((row) => !isSimilar(row.amount, usual)) : sorted;
  const fixed = [...Map.groupBy(rest, (row) => row.amount).values()];
  return [...varying, ...fixed.filter((series) => keepsBeat(series, months))];
}
