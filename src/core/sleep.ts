/** An alarm may ring later by this share of its time. */
const LEEWAY = 0.005;

/** By their time. Alarms that are set in quick succession share one, as none can be stopped. */
const timers = new Map<number, { signal: AbortSignal; sharedUntil: number }>();

/**
 * Calls `ring` after `ms`, unless the function that it gives is called first. For the path of every
 * call: the first `setTimeout` loads a part of Deno's Node layer, which takes several milliseconds.
 */
export function alarm(ms: number, ring: () => void): () => void {
  const now = performance.now();
  let timer = timers.get(ms);
  if (!timer || timer.sharedUntil < now) {
    const signal = AbortSignal.timeout(Math.ceil(ms * (1 + LEEWAY)));
    timers.set(ms, timer = { signal, sharedUntil: now + ms * LEEWAY });
  }
  const { signal } = timer;
  signal.addEventListener("abort", ring);
  return () => signal.removeEventListener("abort", ring);
}

/** Waits, or rejects at once when `signal` aborts. `node:timers` would delay every first call. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, ms);
  const stop = (): void => reject(signal?.reason);
  signal?.addEventListener("abort", stop);
  try {
    await promise;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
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
