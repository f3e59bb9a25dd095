/** Berlin time for rows. Zone lookups are slow, and a large list needs thousands of them. */
import { type Day, readDay, unixAt } from "../core/day.ts";

const HOUR = 3600;
const hours = new Map<number, { start: string; offset: string }>();
const isoDays = new Map<Day, string>();
const midnights = new Map<Day, number>();

function describeHour(hour: number): { start: string; offset: string } {
  const local = Temporal.Instant.fromEpochMilliseconds(hour * HOUR * 1000)
    .toZonedDateTimeISO("Europe/Berlin");
  return { start: local.toString().slice(0, 13), offset: local.offset };
}

function twoDigits(value: number): string {
  return String(Math.floor(value % 60)).padStart(2, "0");
}

/** `2026-11-07T09:30:00+01:00`. */
export function isoAt(seconds: number): string {
  const { start, offset } = hours.getOrInsertComputed(Math.floor(seconds / HOUR), describeHour);
  return `${start}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}${offset}`;
}

export function dayOf(seconds: number): Day {
  return isoAt(seconds).slice(0, 10);
}

export function midnight(day: Day): number {
  return midnights.getOrInsertComputed(day, () => unixAt(day, "00:00:00"));
}

export function isoDay(day: Day | null | undefined): string | null {
  return day ? isoDays.getOrInsertComputed(day, () => isoAt(midnight(day))) : null;
}

/** Unix seconds of anything that sevDesk takes as a date; `NaN` for the rest. */
export function readMoment(value: string | number): number {
  const text = String(value);
  if (/^-?\d+$/.test(text)) return Number(text);
  const day = readDay(text);
  return day ? midnight(day) : /^\d{4}-\d\d-\d\dT/.test(text) ? Date.parse(text) / 1000 : NaN;
}
