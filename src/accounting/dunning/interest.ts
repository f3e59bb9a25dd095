/** Statutory interest for late payment, §§ 247 and 288 BGB. */
import { addDays, type Day, daysBetween } from "../../core/day.ts";
import { type Cents, scale } from "../../core/money.ts";
import { calendarPeriod, type Period } from "../../core/period.ts";

export type Debtor = "business" | "consumer";

/** The base rate in percent, by the first day of its half-year. Each is published only then. */
const BASE_RATES: Readonly<Record<Day, number>> = {
  "2025-01-01": 2.27,
  "2025-07-01": 1.27,
  "2026-01-01": 1.27,
  "2026-07-01": 1.52,
};

const POINTS: Readonly<Record<Debtor, number>> = { business: 9, consumer: 5 };

/** § 288 (5) BGB, in EUR, once per claim against a debtor who is no consumer. */
export const FLAT_FEE: Cents = 4000;

export interface InterestRun extends Period {
  days: number;
  /** Percent a year. */
  rate: number;
  amount: Cents;
}

export function knownBaseRate(day: Day): number | undefined {
  return BASE_RATES[calendarPeriod(day, 6).from];
}

function byHalfYear({ from, to }: Period): Period[] {
  const end = calendarPeriod(from, 6).to;
  if (to <= end) return [{ from, to }];
  return [{ from, to: end }, ...byHalfYear({ from: addDays(end, 1), to })];
}

/**
 * Simple interest on `principal` for each day of `period`, in one run per half-year. `lastRate`
 * is the base rate of the half-year in which the period ends, for where the table lacks it. Days
 * without a known base rate come back as `unknown` and bear nothing.
 */
export function interestOn(
  principal: Cents,
  period: Period,
  debtor: Debtor,
  lastRate?: number,
): { runs: InterestRun[]; unknown: Period[] } {
  const runs: InterestRun[] = [];
  const unknown: Period[] = [];
  for (const part of byHalfYear(period)) {
    const base = knownBaseRate(part.from) ?? (part.to === period.to ? lastRate : undefined);
    if (base === undefined) {
      unknown.push(part);
      continue;
    }
    const hundredths = Math.round((base + POINTS[debtor]) * 100);
    const days = daysBetween(part.from, part.to) + 1;
    const amount = scale(principal, hundredths * days, 10_000 * 365);
    runs.push({ ...part, days, rate: hundredths / 100, amount });
  }
  return { runs, unknown };
}
