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
  /** It goes before those that wait, having waited for its list's first page already. */
  isFurtherPage: boolean;
  /** Throws if the request is not to sit the pause out. */
  beforePause(): void;
}

/** The request limit of one account, shared by all its calls. */
export class Pacer {
  readonly #queue = new PQueue({ concurrency: MAX_IN_FLIGHT });
  #pausedUntil = 0;
  #furtherPages = 0;

  /** How long requests are still held back. */
  get pauseMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  /** Whether a request is under way that may turn out to be the start of a long list. */
  get isOpening(): boolean {
    return this.#queue.pending > this.#furtherPages;
  }

  /** How many requests could start at once or soon, as all but further pages are short. */
  get room(): number {
    return this.#queue.size > 0 ? 0 : this.#queue.concurrency - this.#furtherPages;
  }

  run<T>(request: () => Promise<T>, { signal, isFurtherPage, beforePause }: Turn): Promise<T> {
    const running = this.#queue.add(async () => {
      while (this.pauseMs > 0) {
        beforePause();
        await sleep(this.pauseMs, signal);
      }
      if (isFurtherPage) this.#furtherPages++;
      const result = await request().finally(() => isFurtherPage && this.#furtherPages--);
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
