import type { Day } from "./day.ts";

interface DatedRow {
  id: string;
  date: Day | null;
}

export function addTo<K, V>(index: Map<K, V[]>, key: K, value: V): void {
  const bucket = index.get(key);
  if (bucket) bucket.push(value);
  else index.set(key, [value]);
}

/** The middle value; of two, the higher. */
export function median(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function compareTexts(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A comparison for `sort`, by a key that sorts as text. */
export function byKey<T>(key: (row: T) => string): (a: T, b: T) => number {
  return (a, b) => compareTexts(key(a), key(b));
}

/** A sorted copy, for a key that takes work: it is made once for each row. */
export function sortedBy<T>(rows: readonly T[], key: (row: T) => string): T[] {
  return rows.map((row) => ({ row, key: key(row) })).sort((a, b) => compareTexts(a.key, b.key))
    .map(({ row }) => row);
}

/** Each row with the one after it. */
export function neighbours<T>(rows: readonly T[]): [T, T][] {
  return rows.flatMap((row, index): [T, T][] => {
    const next = rows[index + 1];
    return next === undefined ? [] : [[row, next]];
  });
}

export function byId<T extends { id: string }>(rows: readonly T[]): Map<string, T> {
  const found = new Map<string, T>();
  for (const row of rows) found.set(row.id, row);
  return found;
}

/** A comparison for `sort`. sevDesk's ids count up, so this is the order of creation. */
export function lowestIdFirst(a: { id: string }, b: { id: string }): number {
  return Number(a.id) - Number(b.id);
}

/** A comparison for `sort`: by day, then by id. Rows without a day come last. */
export function oldestFirst(a: DatedRow, b: DatedRow): number {
  if (a.date === b.date) return lowestIdFirst(a, b);
  return a.date === null || (b.date !== null && a.date > b.date) ? 1 : -1;
}

/** `Object.keys` for a table that is written out in the source, so it has no further keys. */
export function namesIn<Name extends string>(table: Readonly<Record<Name, unknown>>): Name[] {
  return Object.keys(table) as Name[];
}

/** An empty list is left out of a result. */
export function unlessEmpty<T>(rows: readonly T[]): readonly T[] | undefined {
  return rows.length > 0 ? rows : undefined;
}
