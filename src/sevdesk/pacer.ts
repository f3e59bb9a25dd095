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

export interface Turn {
  signal: AbortSignal;
  /** It goes before those that wait, having waited for its list's first page already. */
  isFurtherPage: boolean;
  /** Of a page: it is known to hold its place for a while, or may be the start of a long list. */
  page?: "long" | "opening";
  /** Throws if the request is not to sit the pause out. */
  beforePause(): void;
}

/** The request limit of one account, shared by all its calls. */
export class Pacer {
  readonly #queue = new PQueue({ concurrency: MAX_IN_FLIGHT });
  #pausedUntil = 0;
  /** The pages under way, and when each has left. */
  readonly #pages = new Map<Promise<unknown>, { page: Turn["page"]; sentAt: number }>();
  #lastSentAt = 0;

  /** How long requests are still held back. */
  get pauseMs(): number {
    return Math.max(0, this.#pausedUntil - performance.now());
  }

  #underWay(kind: Turn["page"], sentBefore: number): Promise<unknown>[] {
    return [...this.#pages].filter(([, { page, sentAt }]) => page === kind && sentAt < sentBefore)
      .map(([answer]) => answer);
  }

  /** The first pages that left with the request answered last. */
  get companions(): Promise<unknown>[] {
    return this.#underWay("opening", this.#lastSentAt + TOGETHER_MS);
  }

  /** How many requests could start at once or soon. Half of the older long pages end soon. */
  get room(): number {
    const all = this.#underWay("long", Infinity).length;
    const older = this.#underWay("long", this.#lastSentAt + TOGETHER_MS).length;
    return this.#queue.size > 0 ? 0 : this.#queue.concurrency - all + older / 2;
  }

  async #watch<T>(answer: Promise<T>, page: Turn["page"]): Promise<T> {
    const sentAt = performance.now();
    if (page) this.#pages.set(answer, { page, sentAt });
    try {
      return await answer;
    } finally {
      this.#pages.delete(answer);
      this.#lastSentAt = sentAt;
    }
  }

  run<T>(
    request: () => Promise<T>,
    { signal, isFurtherPage, page, beforePause }: Turn,
  ): Promise<T> {
    const running = this.#queue.add(async () => {
      while (this.pauseMs > 0) {
        beforePause();
        await sleep(this.pauseMs, signal);
      }
      const result = await this.#watch(request(), page);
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
