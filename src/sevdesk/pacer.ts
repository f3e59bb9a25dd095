import PQueue from "p-queue";
import { alarm, sleep } from "../core/sleep.ts";

export const MAX_IN_FLIGHT = 8;

/** Long enough for the first requests to have left. */
const UNDER_WAY_MS = 25;
let hasRun = false;

/** p-queue clears a timer after each task. The first use of timers is slow, so it is done early. */
function loadTimersMeanwhile(): void {
  if (!hasRun) alarm(UNDER_WAY_MS, () => clearTimeout(undefined));
  hasRun = true;
}

interface Turn {
  signal: AbortSignal;
  /** It goes before those that wait. */
  urgent: boolean;
  /** Throws if the request is not to sit the pause out. */
  beforePause(): void;
}

/** The request limit of one account, shared by all its calls. */
export class Pacer {
  readonly #queue = new PQueue({ concurrency: MAX_IN_FLIGHT });
  #pausedUntil = 0;

  /** How long requests are still held back. */
  get pauseMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  /** How many more requests would start at once. */
  get free(): number {
    return Math.max(0, this.#queue.concurrency - this.#queue.pending - this.#queue.size);
  }

  run<T>(request: () => Promise<T>, { signal, urgent, beforePause }: Turn): Promise<T> {
    const running = this.#queue.add(async () => {
      while (this.pauseMs > 0) {
        beforePause();
        await sleep(this.pauseMs, signal);
      }
      const result = await request();
      if (this.pauseMs === 0 && this.#queue.concurrency < MAX_IN_FLIGHT) this.#queue.concurrency++;
      return result;
    }, { signal, priority: Number(urgent) });
    loadTimersMeanwhile();
    return running;
  }

  /** After a 429: holds every request back, then lets them run at half the width. */
  slowDown(waitMs: number): void {
    if (this.pauseMs === 0) this.#queue.concurrency = Math.ceil(this.#queue.concurrency / 2);
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + waitMs);
  }
}
