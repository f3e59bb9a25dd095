import PQueue from "p-queue";
import { alarm, sleep } from "../core/sleep.ts";

export const MAX_IN_FLIGHT = 8;

/** Well below a round trip. */
const TOGETHER_MS = 20;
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
  /** When each request under way that is not known to be long has left. */
  readonly #others = new Map<Promise<unknown>, number>();
  #lastSentAt = 0;

  /** How long requests are still held back. */
  get pauseMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  /** The requests that left with the one answered last, and may be the start of a long list too. */
  get companions(): Promise<unknown>[] {
    return [...this.#others].filter(([, sentAt]) => sentAt < this.#lastSentAt + TOGETHER_MS)
      .map(([answer]) => answer);
  }

  /** How many requests could start at once or soon. Half of the long ones are taken to end soon. */
  get room(): number {
    return this.#queue.size > 0 ? 0 : this.#queue.concurrency - this.#long / 2;
  }

  async #watch<T>(answer: Promise<T>, isLong: boolean): Promise<T> {
    const sentAt = performance.now();
    if (isLong) this.#long++;
    else this.#others.set(answer, sentAt);
    try {
      return await answer;
    } finally {
      if (isLong) this.#long--;
      else this.#others.delete(answer);
      this.#lastSentAt = sentAt;
    }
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
      const result = await this.#watch(request(), isLong);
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
