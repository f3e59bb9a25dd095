import PQueue from "p-queue";
import { alarm, sleep } from "../core/sleep.ts";

export const MAX_IN_FLIGHT = 8;

/** Long enough for the first requests to have left. */
const UNDER_WAY_MS = 25;
let hasRun = false;

/** The first use of timers is slow, so it is made before an answer needs them. */
function loadTimersMeanwhile(): void {
  if (!hasRun) alarm(UNDER_WAY_MS, () => setImmediate(() => clearTimeout(undefined)));
  hasRun = true;
}

interface Turn {
  signal: AbortSignal;
  /** It goes before those that wait, having waited for its list's first page already. */
  isFurtherPage: boolean;
  /** It is known to hold its place for a while. */
  isLong: boolean;
  /** Throws if the request is not to sit the pause out. */
  beforePause(): void;
}

/** The request limit of one account, shared by all its calls. */
export class Pacer {
  readonly #queue = new PQueue({ concurrency: MAX_IN_FLIGHT });
  #pausedUntil = 0;
  #long = 0;

  /** How long requests are still held back. */
  get pauseMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  /** Whether a request is under way that may turn out to be the start of a long list. */
  get isOpening(): boolean {
    return this.#queue.pending > this.#long;
  }

  /** How many requests could start at once or soon. Half of the long ones are taken to end soon. */
  get room(): number {
    return this.#queue.size > 0 ? 0 : this.#queue.concurrency - this.#long / 2;
  }

  run<T>(
    request: () => Promise<T>,
    { signal, isFurtherPage, isLong, beforePause }: Turn,
  ): Promise<T> {
    const running = this.#queue.add(async () => {
      while (this.pauseMs > 0) {
        beforePause();
        await sleep(this.pauseMs, signal);
      }
      if (isLong) this.#long++;
      const result = await request().finally(() => isLong && this.#long--);
      if (this.pauseMs === 0 && this.#queue.concurrency < MAX_IN_FLIGHT) this.#queue.concurrency++;
      return result;
    }, { signal, priority: Number(isFurtherPage) });
    loadTimersMeanwhile();
    return running;
  }

  /** After a 429: holds every request back, then lets them run at half the width. */
  slowDown(waitMs: number): void {
    if (this.pauseMs === 0) this.#queue.concurrency = Math.ceil(this.#queue.concurrency / 2);
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + waitMs);
  }
}
