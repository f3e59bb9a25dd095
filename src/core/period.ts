import { addDays, addMonths, calendarDay, type Day, monthNamed, readDay } from "./day.ts";
import { UserError } from "./errors.ts";

/** A run of days; both ends belong to it. */
export interface Period {
  from: Day;
  to: Day;
}

const FORMS = "2026, 2026-Q3, 2026-07, 2026-07-01 or 2026-07-01..2026-07-15";

/** Spellings of whole months, with how many months their numbered part spans. */
const SPANS: readonly (readonly [RegExp, number])[] = [
  [/^(?<year>\d{4})$/, 12],
  [/^(?<year>\d{4})[-/ ]?h(?<part>[12])$/, 6],
  [/^h(?<part>[12])[-/ ]?(?<year>\d{4})$/, 6],
  [/^(?<year>\d{4})[-/ ]?q(?<part>[1-4])$/, 3],
  [/^q(?<part>[1-4])[-/. ]?(?<year>\d{4})$/, 3],
  [/^(?<year>\d{4})[-/](?<part>\d\d?)$/, 1],
  [/^(?<part>\d\d?)[-/.](?<year>\d{4})$/, 1],
];

/** A bare hyphen parts two names or two dotted days; elsewhere it belongs to one end. */
const RANGE = / ?(?:\.\.|–) ?| (?:-|to|bis) |(?<=\p{L}{3})-(?=\p{L})|(?<=\.\d\d?\.\d*)-/u;

/** `months` whole months, the first of which holds `day`. */
export function monthsFrom(day: Day, months: number): Period {
  const from = `${day.slice(0, 7)}-01`;
  return { from, to: addDays(addMonths(from, months), -1) };
}

/** How many months a period spans, if it is made of whole ones. */
export function monthsIn({ from, to }: Period): number | undefined {
  if (!from.endsWith("-01") || !addDays(to, 1).endsWith("-01")) return undefined;
  const index = (day: Day): number => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));
  return index(to) - index(from) + 1;
}

/** The calendar month, quarter, half or year that holds `day`. */
export function calendarPeriod(day: Day, months: 1 | 3 | 6 | 12): Period {
  return monthsFrom(addMonths(day, -((Number(day.slice(5, 7)) - 1) % months)), months);
}

const ORDINALS = [/^(erste|first)/, /^(zweite|second)/, /^(dritte|third)/, /^(vierte|fourth)/];

/** `3. Quartal`, `third quarter of` and `Quartal 3` become `q3`, and a month's name its number. */
function abbreviate(text: string): string {
  return ORDINALS.reduce((short, ordinal, index) => short.replace(ordinal, `${index + 1}`), text)
    .replace(/^(kalenderjahr|jahr|year) /, "")
    .replace(/(quartal|quarter)( of)?/, "q").replace(/(halbjahr|hj|half)( of)?/, "h")
    .replace(/^(\d)(?:\.|[nrs]|st|nd|rd|th)? ?([qh])\b/, "$2$1").replace(/^([qh]) (?=\d\D)/, "$1")
    .replace(/^(\d\d?)\.? (\p{L}{3,})\.? /u, (_, day, name) => `${day}.${monthNamed(name)}.`)
    .replace(/^(\p{L}{3,})\.? /u, (_, name) => `${monthNamed(name)}/`);
}

function readSpan(text: string): Period | undefined {
  const numbered = abbreviate(text);
  const day = readDay(numbered);
  if (day) return { from: day, to: day };
  for (const [pattern, months] of SPANS) {
    const found = pattern.exec(numbered)?.groups;
    if (!found) continue;
    const from = calendarDay(Number(found.year), (Number(found.part ?? 1) - 1) * months + 1, 1);
    return from ? monthsFrom(from, months) : undefined;
  }
}

/** Reads a period as people write it. Anything doubtful is an error, never "everything". */
export function parsePeriod(text: string): Period {
  const ends = text.trim().toLowerCase().replace(/\s+/g, " ").split(RANGE);
  const [start = "", end = start] = ends;
  // In `Juli bis September 2026`, the year is that of both ends.
  const year = /\D(\d{4})$/.exec(end)?.[1];
  const [first, last] = [readSpan(start) ?? readSpan(`${start} ${year}`), readSpan(end)];
  if (!first || !last || ends.length > 2) {
    throw new UserError(`Cannot read "${text}" as a period; write ${FORMS}.`);
  }
  if (first.from > last.to) {
    throw new UserError(`The period "${text}" ends before it starts; write ${FORMS}.`);
  }
  return { from: first.from, to: last.to };
}

/** An end that is left out is open. A missing day lies only in a period with no ends. */
export function inPeriod(day: Day | null, { from, to }: Partial<Period>): boolean {
  if (day === null) return !from && !to;
  return (!from || day >= from) && (!to || day <= to);
}

export function formatPeriod({ from, to }: Period): string {
  return `${from}..${to}`;
}

/** `2026-Q3` for any day in it. */
export function quarterOf(day: Day): string {
  return `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`;
}
