import type { Day } from "../core/day.ts";
import type { TaxProfile } from "../core/settings.ts";
import type { Api } from "../sevdesk/request.ts";

/** One company's rows in memory: bounded by their count, each entry kept ten minutes at most. */
export interface RowCache {
  /** The clock by which entries age. */
  perf: { now(): number };
  get(key: string): object | undefined;
  /** `size` counts rows. `start` is when they were read, if that was not just now. */
  set(key: string, value: object, options: { size: number; start?: number; ttl?: number }): void;
  delete(key: string): void;
  clear(): void;
}

/** One company's books, as one call sees them. */
export interface Books {
  /** Can only read. Writes go through the steps of an approved plan. */
  api: Api;
  today: Day;
  tax: TaxProfile;
  cache: RowCache;
  /** Writes plan on live data: rows of the company's own must not come from `cache`. */
  live: boolean;
  /** What this call has read so far: see `once`. */
  memo: Map<string, Promise<unknown>>;
  /** Tells the client that `rows` more rows were read, or items applied. */
  progress(rows: number): void;
}

/** Reads something once per call, however many items of a batch ask for it. */
export function once<T>(books: Books, key: string, read: () => Promise<T>): Promise<T> {
  if (!books.memo.has(key)) books.memo.set(key, read());
  return books.memo.get(key) as Promise<T>;
}

/** `books` without what this call has read so far, for reading back after a write. */
export function afresh(books: Books): Books {
  return { ...books, memo: new Map() };
}

/** For a fixed table, and again for an answer made from it: ten minutes in all. */
export const FIXED_MS = 300_000;

/** Like `once`, but kept between calls. Only for tables that no user can edit, or for proposals. */
export function remembered<T>(books: Books, key: string, read: () => Promise<T[]>): Promise<T[]> {
  return once(books, key, async () => {
    const kept = books.cache.get(key) as T[] | undefined;
    if (kept) return kept;
    const rows = await read();
    books.cache.set(key, rows, { size: rows.length + 1, ttl: FIXED_MS });
    return rows;
  });
}

/** Starts reads that a later step will ask `once` for. A failure shows there, if it matters. */
export function early(...reads: unknown[]): void {
  void Promise.allSettled(reads);
}
