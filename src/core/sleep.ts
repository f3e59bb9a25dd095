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
