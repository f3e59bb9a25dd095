/**
 * Finds the lines of a statement that the account already has. Each stored line accounts for one
 * line of the file at most, so two equal payments on one day both arrive.
 */
import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import { contradict, isAlike, type Worded, type Wording, wordingOf } from "./likeness.ts";

export interface Comparable extends Worded {
  date: Day | null;
  valueDate: Day | null;
  amount: Cents;
}

export type LookalikeRule = "import" | "skip";

export interface Sorted<Line> {
  fresh: Line[];
  /** Lines with the day and amount of a stored one that is worded differently, by their fate. */
  lookalikes: Record<LookalikeRule, Line[]>;
}

interface Entry<Line = Comparable> {
  line: Line;
  wording: Wording;
  paired: boolean;
}

/** Pairs what is left of both sides, among those with the same key. Gives the file's lines. */
function pair<Line extends Comparable>(
  lines: readonly Entry<Line>[],
  stored: readonly Entry[],
  keyOf: (entry: Entry) => string,
  fits: (line: Entry, stored: Entry) => boolean,
): Line[] {
  // Searching from the end lets a match be taken out without moving the rest.
  const buckets = Map.groupBy(stored.filter(({ paired }) => !paired).reverse(), keyOf);
  return lines.flatMap((entry) => {
    const bucket = entry.paired ? [] : buckets.get(keyOf(entry)) ?? [];
    const index = bucket.findLastIndex((candidate) => fits(entry, candidate));
    const [match] = index < 0 ? [] : bucket.splice(index, 1);
    if (!match) return [];
    entry.paired = match.paired = true;
    return [entry.line];
  });
}

const booked = ({ line }: Entry): string => `${line.date} ${line.amount}`;

/** The closest matches go first, so that a loose one cannot take their partner. */
const KEYS: readonly ((entry: Entry) => string)[] = [
  (entry) => `${booked(entry)} ${entry.wording.all} ${entry.wording.iban}`,
  (entry) => `${booked(entry)} ${entry.wording.all}`,
  (entry) => `${booked(entry)} ${entry.wording.purpose}`,
  (entry) => `${booked(entry)} ${entry.wording.iban}`,
  (entry) => `${booked(entry)} ${entry.wording.name}`,
  booked,
];

/** `span` runs from the first to the last booking day of the file. */
export function sortOutDuplicates<Line extends Comparable>(
  fileLines: readonly Line[],
  storedLines: readonly Comparable[],
  span: Period,
  rule?: LookalikeRule,
): Sorted<Line> {
  const enter = <T extends Comparable>(line: T): Entry<T> => (
    { line, wording: wordingOf(line), paired: false }
  );
  const [lines, stored] = [fileLines.map(enter), storedLines.map(enter)];
  const alike = (a: Entry, b: Entry): boolean => isAlike(a.wording, b.wording);
  for (const keyOf of KEYS) pair(lines, stored, keyOf, alike);

  // Some files give only the value day. What was booked before this file begins is not in it.
  const later = stored.filter(({ line }) => (line.date ?? "") >= span.from);
  pair(lines, later, ({ line }) => `${line.valueDate} ${line.amount}`, alike);

  // A statement has all lines of the days inside it, so a stored one must be among them.
  const mustBeSame = ({ line, wording }: Entry, other: Entry): boolean =>
    (line.date ?? "") > span.from && (line.date ?? "") < span.to &&
    !contradict(wording, other.wording);
  const skip = rule === "import" ? [] : pair(lines, stored, booked, rule ? () => true : mustBeSame);
  const fresh = lines.filter(({ paired }) => !paired).map(({ line }) => line);
  return { fresh, lookalikes: { skip, import: pair(lines, stored, booked, () => true) } };
}
