/** Shares the free requests among the long lists whose first pages arrive together. */
import { sumOf } from "../core/money.ts";
import { within } from "../core/sleep.ts";
import type { Pacer } from "./pacer.ts";
import type { Api } from "./request.ts";
import { nextTurn, waitingTurns } from "./turns.ts";

/** The new rows on a full page. */
const MOST_ROWS = 950;
/** Below this, a page costs far more in its round trip than in its rows. */
const FEWEST_ROWS = 160;

/** The number of pages for lists of these lengths, so that `slots` requests are done soonest. */
export function apportion(lengths: readonly number[], slots: number): number[] {
  const lists = lengths.map((rows) => ({ rows, pages: Math.max(1, Math.ceil(rows / MOST_ROWS)) }));
  const needed = sumOf(lists, ({ pages }) => pages);
  // A few pages too many would take a second round by themselves, so that one is filled as well.
  const wanted = needed <= slots || needed > 2 * slots ? slots : 2 * slots;
  for (let given = needed; given < wanted; given++) {
    const slowest = lists.reduce((a, b) => b.rows / b.pages > a.rows / a.pages ? b : a);
    if (slowest.rows / (slowest.pages + 1) < FEWEST_ROWS) break;
    slowest.pages++;
  }
  return lists.map(({ pages }) => pages);
}

/** `api` for a list that may come in after the others, and leaves the free requests to them. */
export function behindOthers(api: Api): Api {
  const { pagesFor } = api;
  return { ...api, pagesFor: pagesFor && (() => pagesFor(0)) };
}

export class Sharing {
  readonly #pacer: Pacer;
  readonly #gatherMs: number;
  #round?: { lengths: number[]; pages: Promise<number[]> };

  constructor(pacer: Pacer, gatherMs: number) {
    this.#pacer = pacer;
    this.#gatherMs = gatherMs;
  }

  /** Into how many pages `rows` are best cut. */
  async pagesFor(rows: number): Promise<number> {
    this.#round ??= { lengths: [], pages: this.#settle() };
    const { lengths, pages } = this.#round;
    const place = lengths.push(rows) - 1;
    return (await pages)[place] ?? 1;
  }

  async #settle(): Promise<number[]> {
    const end = performance.now() + this.#gatherMs;
    const { companions } = this.#pacer;
    if (this.#gatherMs > 0 && companions.length > 0) {
      await within(this.#gatherMs, Promise.allSettled(companions).then(nextTurn));
    }
    while (waitingTurns() > 0 && performance.now() < end) await nextTurn();
    // The answer that was parsed last has yet to ask.
    await nextTurn();
    const lengths = this.#round?.lengths ?? [];
    this.#round = undefined;
    const part = lengths.length / (lengths.length + waitingTurns());
    return apportion(lengths, Math.ceil(this.#pacer.room * part));
  }
}
