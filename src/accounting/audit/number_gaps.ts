/** Finds skipped invoice numbers, without being told the format or when its counter restarts. */
import { byKey, neighbours } from "../../core/collections.ts";
import { addDays } from "../../core/day.ts";
import { inPeriod } from "../../core/period.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { type Dated, type Flaw, isDated } from "./flaw.ts";

interface Numbered {
  document: Dated;
  before: string;
  digits: string;
  after: string;
  counter: number;
}

/** A longer jump is a new range that someone chose, or a year inside the counter. */
const MAX_GAP = 100;
/** A document may be dated this far from the day on which it took its number. */
const BACKDATING_DAYS = 31;

/** The counter is the last group of digits that is neither the year nor, if avoidable, short. */
function split(document: Dated): Numbered[] {
  const number = document.number ?? "";
  const groups = [...number.matchAll(/\d+/g)];
  const year = Number(document.date.slice(0, 4));
  const yearAt = groups.findIndex(([digits]) => Math.abs(Number(digits) - year) <= 1);
  const rest = groups.length > 1 ? groups.filter((_, index) => index !== yearAt) : groups;
  const found = rest.findLast(([digits]) => digits.length > 2) ?? rest.at(-1);
  if (!found || found[0].length > 15) return [];
  const [digits] = found;
  const [before, after] = [number.slice(0, found.index), number.slice(found.index + digits.length)];
  return [{ document, before, digits, after, counter: Number(digits) }];
}

function stemOf({ before, after }: Numbered): string {
  return `${before}\n${after}`;
}

function spell({ before, digits, after }: Numbered, counter: number): string {
  return before + String(counter).padStart(digits.length, "0") + after;
}

/** Neighbours by counter, also from the end of `RE-2026-…` to the start of `RE-2027-…`. */
function successions(rows: readonly Numbered[]): [Numbered, Numbered][] {
  const sorted = rows.toSorted((a, b) => a.counter - b.counter);
  const series = [...Map.groupBy(sorted, stemOf).values()]
    .sort(byKey(([first]) => first?.document.date ?? ""));
  const formats = Map.groupBy(series, ([first]) => first && stemOf(first).replace(/\d/g, "9"));
  return [...formats.values()].flatMap((format) => neighbours(format.flat()))
    .filter(([low, high]) =>
      stemOf(low) === stemOf(high) || low.document.date <= high.document.date
    );
}

/** `261134` to `261201`: the month is part of the counter, and the count begins again. */
function restarts(low: Numbered, high: Numbered): boolean {
  const { date } = high.document;
  const stamps = [
    date.slice(2, 4),
    date.slice(2, 4) + date.slice(5, 7),
    date.slice(2).replaceAll("-", ""),
  ];
  return low.document.date !== date &&
    stamps.some((stamp) => {
      const start = new RegExp(`^(20)?${stamp}`);
      return new RegExp(`${start.source}0+1$`).test(high.digits) && !start.test(low.digits);
    });
}

/**
 * Whether `row`, in another format, took its number from between the two `ends`. A range of its own
 * would pass there at another time, or would have their counters too.
 */
function drawsOnCounter(
  row: Numbered,
  ends: readonly Numbered[],
  numbers: ReadonlySet<string | null>,
): boolean {
  const [first = "", last = ""] = ends.map(({ document }) => document.date).sort();
  const near = { from: addDays(first, -BACKDATING_DAYS), to: addDays(last, BACKDATING_DAYS) };
  return inPeriod(row.document.date, near) &&
    ends.every(({ counter }) => !numbers.has(spell(row, counter)));
}

/**
 * The gaps between the finalized invoices among `documents`. The others can fill one: drafts,
 * reminders and credit notes may draw on the same counter, even under another prefix.
 */
export function numberGaps(documents: readonly Document[]): Flaw[] {
  const numbers = new Set(documents.map((row) => row.number));
  const rows = documents.filter(isDated).flatMap(split);
  const byCounter = Map.groupBy(rows, (row) => row.counter);
  const issued = rows.filter(({ document: { kind, status, type } }) =>
    kind === "invoice" && status !== "draft" && type !== "reminder" && type !== "template"
  );
  const isUsed = (counter: number, ends: readonly Numbered[]): boolean =>
    ends.some((end) => numbers.has(spell(end, counter))) ||
    (byCounter.get(counter) ?? []).some((row) => drawsOnCounter(row, ends, numbers));
  return successions(issued).flatMap(([low, high]): Flaw[] => {
    const size = high.counter - low.counter - 1;
    if (size < 1 || size > MAX_GAP || restarts(low, high)) return [];
    const missing = Array.from({ length: size }, (_, index) => low.counter + index + 1)
      .filter((counter) => !isUsed(counter, [low, high])).map((counter) => spell(high, counter));
    if (missing.length === 0) return [];
    return [{
      number: missing.length > 1 ? `${missing[0]}..${missing.at(-1)}` : missing[0],
      date: high.document.date,
      relatedId: high.document.id,
      note: `${missing.length} missing after ${low.document.number}`,
    }];
  });
}
