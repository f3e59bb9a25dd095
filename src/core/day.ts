import { UserError } from "./errors.ts";
import { fold } from "./text.ts";

/** A calendar day in Berlin as `YYYY-MM-DD`. Days compare and sort as strings. */
export type Day = string;

const ZONE = "Europe/Berlin";
export const DAY_MS = 86_400_000;
export const HOUR_MS = 3_600_000;

/** Berlin's days begin on a full hour, and looking the zone up is slow. */
let latest = { hour: NaN, day: "" };

/** The Berlin day of an instant, whatever the machine's time zone. */
export function dayAt(epochMs: number): Day {
  const hour = Math.floor(epochMs / HOUR_MS);
  if (hour !== latest.hour) {
    const time = Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(ZONE);
    latest = { hour, day: time.toPlainDate().toString() };
  }
  return latest.day;
}

/** `2026-07-01 14:30` in Berlin. */
export function minuteAt(epochMs: number): string {
  return Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(ZONE).toPlainDateTime()
    .toString({ smallestUnit: "minute" }).replace("T", " ");
}

/** Unix seconds of a Berlin wall-clock time on `day`. */
export function unixAt(day: Day, time: "00:00:00" | "12:00:00" | "23:59:59"): number {
  return Temporal.PlainDateTime.from(`${day}T${time}`).toZonedDateTime(ZONE).epochMilliseconds /
    1000;
}

/** Converting takes long enough to show in a report, whose rows share few days. */
const numbers = new Map<Day, number>();
const days = new Map<number, Day>();
const KEPT_DAYS = 20_000;

function kept<K, V>(known: Map<K, V>, key: K, value: V): V {
  if (known.size >= KEPT_DAYS) known.clear();
  return known.getOrInsert(key, value);
}

function numberOf(day: Day): number {
  return numbers.get(day) ?? kept(numbers, day, Date.parse(day) / DAY_MS);
}

export function addDays(day: Day, count: number): Day {
  const sum = numberOf(day) + count;
  return days.get(sum) ?? kept(days, sum, new Date(sum * DAY_MS).toISOString().slice(0, 10));
}

/** Moves by calendar months; the 31st becomes the last day of a shorter month. */
export function addMonths(day: Day, months: number): Day {
  return Temporal.PlainDate.from(day).add({ months }).toString();
}

export function daysBetween(from: Day, to: Day): number {
  return numberOf(to) - numberOf(from);
}

/** `31.12.2026`, as German readers and sevDesk's document dates want it. */
export function germanDay(day: Day): string {
  return day.split("-").reverse().join(".");
}

/** The day of that year, month and day of month, if the calendar has it. */
export function calendarDay(year: number, month: number, day: number): Day | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1;
  return exists && year >= 1900 && year < 2200 ? date.toISOString().slice(0, 10) : undefined;
}

/** Reads `2026-07-01` or `1.7.2026`. Slashes are left out: they hide the order of day and month. */
export function readDay(text: string): Day | undefined {
  const iso = /^(\d{4})-(\d\d?)-(\d\d?)$/.exec(text);
  if (iso) return calendarDay(Number(iso[1]), Number(iso[2]), Number(iso[3]));
  const german = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4})$/.exec(text);
  if (german) return calendarDay(Number(german[3]), Number(german[2]), Number(german[1]));
}

export function parseDay(text: string): Day {
  const day = readDay(text.trim());
  if (day) return day;
  throw new UserError(`Cannot read "${text}" as a date; write 2026-07-01 or 1.7.2026.`);
}

const MONTH_NAMES = [
  "januar january jaenner",
  "februar february",
  "maerz marz march mrz",
  "april",
  "mai may",
  "juni june",
  "juli july",
  "august",
  "september",
  "oktober october",
  "november",
  "dezember december",
];

/** The number of the month that a German or English word names or abbreviates, or else 0. */
export function monthNamed(word: string): number {
  const start = fold(word);
  const fits = (names: string): boolean => names.split(" ").some((name) => name.startsWith(start));
  return start.length < 3 ? 0 : MONTH_NAMES.findIndex(fits) + 1;
}
