/** Lets the further pages of one answer go by what its first page has read. */
import { sumOf } from "../core/money.ts";
import type { Books } from "./books.ts";

/** Long enough to ask for the next page, and too short to work on this one. */
const KEEP_MS = 60_000;

/** What `once` has given so far. Any other read fails with its call. */
async function finishedReads({ memo }: Books): Promise<[string, unknown][]> {
  const unfinished = Symbol();
  const reads = await Promise.all([...memo].map(async ([key, read]): Promise<[string, unknown]> => [
    key,
    await Promise.race([read, unfinished]).catch(() => unfinished),
  ]));
  return reads.filter(([, value]) => value !== unfinished);
}

/**
 * Call this before the first read of a page. A further page then starts with the kept reads.
 * Calling the result keeps them, unless a write has cleared the cache in between.
 */
export function shareReads(books: Books, answer: string, isFurther: boolean): () => Promise<void> {
  const { cache, memo } = books;
  const key = `pages of:${answer}`;
  const kept = isFurther && cache.get(key);
  if (Array.isArray(kept)) {
    for (const [name, value] of kept) memo.set(name, Promise.resolve(value));
    return async () => {};
  }
  const [mark, start] = [{}, cache.perf.now()];
  cache.set(key, mark, { size: 1, ttl: KEEP_MS });
  return async () => {
    const reads = await finishedReads(books);
    const size = 1 + sumOf(reads, ([, value]) => Array.isArray(value) ? value.length : 1);
    if (cache.get(key) === mark) cache.set(key, reads, { size, start, ttl: KEEP_MS });
  };
}
