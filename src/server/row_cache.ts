/** The rows that all companies keep in memory. One bound holds for the whole process. */
import { LRUCache } from "lru-cache";
import type { RowCache } from "../accounting/books.ts";
import type { Runtime } from "./runtime.ts";

export const CACHE_ROWS = 400_000;
const CACHE_MS = 600_000;

const stores = new WeakMap<Runtime, LRUCache<string, object>>();

/** One company's part of it. */
export function rowCacheOf(runtime: Runtime, company: string): RowCache {
  const store = stores.getOrInsertComputed(runtime, () =>
    new LRUCache({
      maxSize: CACHE_ROWS,
      ttl: CACHE_MS,
      ttlResolution: 0,
      perf: { now: runtime.now },
    }));
  // No company's name has a slash.
  const prefix = `${company}/`;
  return {
    perf: store.perf,
    get: (key) => store.get(prefix + key),
    set: (key, value, options) => void store.set(prefix + key, value, options),
    delete: (key) => void store.delete(prefix + key),
    clear() {
      for (const key of [...store.keys()]) if (key.startsWith(prefix)) store.delete(key);
    },
  };
}
