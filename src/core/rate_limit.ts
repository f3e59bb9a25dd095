import { LRUCache } from "lru-cache";

const WINDOW_MS = 60_000;
const MAX_KEYS = 10_000;

/** Counts events per key and minute. It remembers a bounded number of keys. */
export class RateLimit {
  readonly perMinute: number;
  readonly #windows = new LRUCache<string, { count: number; until: number }>({ max: MAX_KEYS });

  constructor(perMinute: number) {
    this.perMinute = perMinute;
  }

  /** Counts one, and gives the seconds to wait if it is one too many. */
  take(key: string, now: number): number {
    let window = this.#windows.get(key);
    if (!window || window.until <= now) {
      window = { count: 0, until: now + WINDOW_MS };
      this.#windows.set(key, window);
    }
    return ++window.count > this.perMinute ? Math.ceil((window.until - now) / 1000) : 0;
  }
}
