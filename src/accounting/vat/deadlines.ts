import { addDays, addMonths, type Day } from "../../core/day.ts";
import { calendarPeriod, monthsFrom, type Period } from "../../core/period.ts";
import type { TaxProfile } from "../../core/settings.ts";

/** The public holidays of all states: by date, and by their distance from Easter Sunday. */
const FIXED_HOLIDAYS = ["01-01", "05-01", "10-03", "12-25", "12-26"];
const EASTER_HOLIDAYS = [-2, 1, 39, 50];

/** Gauss's rule with Lichtenberg's correction. */
function easterSunday(year: number): Day {
  const century = Math.floor(year / 100);
  const leap = Math.floor((3 * century + 3) / 4);
  const moon = (19 * (year % 19) + 15 + leap - Math.floor((8 * century + 13) / 25)) % 30;
  const fullMoon = 21 + moon - Math.floor((moon + Math.floor(year % 19 / 11)) / 29);
  const firstSunday = 7 - (year + Math.floor(year / 4) + 2 - leap) % 7;
  return addDays(`${year}-03-01`, fullMoon + 6 - (fullMoon - firstSunday) % 7);
}

function isWorkingDay(day: Day): boolean {
  const easter = easterSunday(Number(day.slice(0, 4)));
  return Temporal.PlainDate.from(day).dayOfWeek <= 5 && !FIXED_HOLIDAYS.includes(day.slice(5)) &&
    !EASTER_HOLIDAYS.some((days) => addDays(easter, days) === day);
}

/** § 108 (3) AO. A holiday of one state only can move a deadline further, never forward. */
export function nextWorkingDay(day: Day): Day {
  return isWorkingDay(day) ? day : nextWorkingDay(addDays(day, 1));
}

/** The latest period that has ended. Quarters are the rule. */
export function lastFilingPeriod(today: Day, { filingPeriod }: TaxProfile): Period {
  const months = ({ monthly: 1, quarterly: 3, yearly: 12 } as const)[filingPeriod ?? "quarterly"];
  return calendarPeriod(addMonths(today, -months), months);
}

function dayAfter({ to }: Period, months: number, day: number): Day {
  return addMonths(`${to.slice(0, 8)}${day}`, months);
}

/** The day to file and pay a month's or quarter's return; a Dauerfristverlängerung adds a month. */
export function vatDeadline(period: Period, extension: boolean): Day {
  return nextWorkingDay(dayAfter(period, extension ? 2 : 1, 10));
}

export function zmDeadline(period: Period): Day {
  return nextWorkingDay(dayAfter(period, 1, 25));
}

/** The end of the month after the quarter, even at a weekend. */
export function ossDeadline(quarter: Period): Day {
  return monthsFrom(addDays(quarter.to, 1), 1).to;
}

/** The periods that have begun and whose deadline lies ahead, up to `until`. */
export function periodsDue(
  tax: TaxProfile,
  today: Day,
  until: Day,
): { period: Period; deadline: Day }[] {
  if (tax.filingPeriod === "yearly") return [];
  const months = tax.filingPeriod === "monthly" ? 1 : 3;

  return [2, 1, 0].map((back) => calendarPeriod(addMonths(today, -back * months), months))
    .map((period) => ({ period, deadline: vatDeadline(period, tax.deadlineExtension ?? false) }))
    .filter(({ deadline }) => deadline >= today && deadline <= until);
}
