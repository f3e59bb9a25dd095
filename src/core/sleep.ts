import { setTimeout } from "node:timers/promises";

/** Waits, or rejects at once when `signal` aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal });
}

/** What `work` gives, or `undefined` once `ms` have passed or a signal aborts. It goes on then. */
export async function within<T>(
  ms: number,
  work: Promise<T>,
  ...signals: AbortSignal[]
): Promise<T | undefined> {
  const over = new AbortController();
  const waiting = sleep(ms, AbortSignal.any([...signals, over.signal])).catch(() => {});
  try {
    return await Promise.race([work, waiting.then(() => undefined)]);
  } finally {
    over.abort();
  }
}
