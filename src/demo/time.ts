/** Berlin time for rows. Zone lookups are slow, and a large list needs thousands of them. */
import { type Day, readDay, unixAt } from "../core/day.ts";

const HOUR = 3600;
const offsets = new Map<number, number>();
const midnights = new Map<Day, number>();

function offsetHours(hour: number): number {
  const instant = Temporal.Instant.fromEpochMilliseconds(hour * HOUR * 1000);
  return instant.toZonedDateTimeISO("Europe/Berlin").offsetNanoseconds / 1e9 / HOUR;
}

/** `2026-11-07T09:30:00+01:00`. */
export function isoAt(seconds: number): string {
  const offset = offsets.getOrInsertComputed(Math.floor(seconds / HOUR), offsetHours);
  return `${new Date((seconds + offset * HOUR) * 1000).toISOString().slice(0, 19)}+0${offset}:00`;
}

export function dayOf(seconds: number): Day {
  return isoAt(seconds).slice(0, 10);
}

export function midnight(day: Day): number {
  return midnights.getOrInsertComputed(day, () => unixAt(day, "00:00:00"));
}

export function isoDay(day: Day | null | undefined): string | null {
  return day ? isoAt(midnight(day)) : null;
}

/** Unix seconds of anything that sevDesk takes as a date; `NaN` for the rest. */
export function readMoment(value: string | number): number {
  const text = String(value);
  if (/^-?\d+$/.test(text)) return Number(text);
  const day = readDay(text);
  return day ? midnight(day) : /^\d{4}-\d\d-\d\dT/.test(text) ? Date.parse(text) / 1000 : NaN;
}
