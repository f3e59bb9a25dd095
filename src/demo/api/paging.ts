/** Cuts a page out of a sorted list, the way sevDesk does. */
import { bisect } from "../books/books.ts";
import type { Query } from "./exchange.ts";

const DEFAULT_LIMIT = 100;
const MAX_LIMIT = 1000;

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/** A permutation of `0…size-1` that costs nothing to set up, however many rows tie. */
function shuffle(size: number, salt: number): (index: number) => number {
  const hash = Math.imul(salt ^ (salt >>> 15), 0x2c1b3c6d) >>> 8;
  let step = 1 + (hash >>> 4) % size;
  while (gcd(step, size) !== 1) step++;
  return (index) => (index * step + hash) % size;
}

/** Rows with the same key fall differently for each limit and offset, so paging loses some. */
export function pageOf<T>(rows: readonly T[], query: Query, sortKey?: (row: T) => number): T[] {
  const limit = Math.min(MAX_LIMIT, Math.max(0, Number(query.limit)) || DEFAULT_LIMIT);
  const offset = Math.max(0, Number(query.offset)) || 0;
  const page = rows.slice(offset, offset + limit);
  if (!sortKey) return page;
  let [start, end, place] = [0, 0, shuffle(1, 0)];
  return page.map((row, index) => {
    if (offset + index >= end) {
      const key = sortKey(row);
      start = bisect(rows, (other) => sortKey(other) >= key);
      end = bisect(rows, (other) => sortKey(other) > key);
      place = shuffle(end - start, Math.imul(offset + 1, 0x9e3779b1) + limit * 7919 + start);
    }
    return rows[start + place(offset + index - start)] ?? row;
  });
}
