/**
 * The modules of this folder change the ledger and check nothing. The API's routes add sevDesk's
 * refusals; the generator and the office use them as they are.
 */
import type { Day } from "../../core/day.ts";
import type { Ledger, Stamped } from "../ledger.ts";
import { dayOf } from "../time.ts";

export interface Books {
  ledger: Ledger;
  /** Unix seconds. */
  now(): number;
}

const FIRST_ID = 73_400_000;

export function today(books: Books): Day {
  return dayOf(books.now());
}

export function nextId({ ledger }: Books, model: string): string {
  return String(ledger.lastIds[model] = (ledger.lastIds[model] ?? FIRST_ID) + 3);
}

export function stamp(books: Books, model: string): Stamped {
  const now = books.now();
  return { id: nextId(books, model), created: now, updated: now };
}

export function append<T>(rows: T[], row: T): T {
  rows.push(row);
  return row;
}

export function remove<T>(rows: T[], doomed: (row: T) => boolean): T[] {
  const removed = rows.filter(doomed);
  for (const row of removed) rows.splice(rows.indexOf(row), 1);
  return removed;
}

/** The fields that have a value: an `undefined` one must not overwrite what is there. */
export function given<T extends object>(fields: T): T {
  if (!Object.values(fields).includes(undefined)) return fields;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

export function edit<T extends Stamped>(books: Books, row: T, changes: Partial<T>): T {
  return Object.assign(row, given(changes), { updated: books.now() });
}

/** The first index at which `reached` holds, in rows where it then holds to the end. */
export function bisect<T>(rows: readonly T[], reached: (row: T) => boolean): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(rows[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Looks up in rows that ascend by id. */
export function byId<T extends { id: string }>(
  rows: readonly T[],
  id: string | null | undefined,
): T | undefined {
  const row = rows[bisect(rows, (candidate) => Number(candidate.id) >= Number(id))];
  return row?.id === id ? row : undefined;
}
