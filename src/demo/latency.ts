/** Keeps the simulator's own work out of the latency that it states. */
import { sleep } from "../core/sleep.ts";

/** A long page blocks the process for up to this long, and is then sent in several turns. */
const WORK_MS = 15;
const SENDING_MS = 4;

export class Timetable {
  /** When the answers that are ready go out, on the clock of `performance.now()`. */
  readonly #due = new Set<number>();
  #lastTurn = Promise.resolve();

  /**
   * A moment for one request's work: up to `latest`, one that holds up no other answer. Between two
   * turns, new requests are taken in, so that their clocks start on time.
   */
  turn(latest: number): Promise<void> {
    return this.#lastTurn = this.#lastTurn.then(async () => {
      do await sleep(1); while (performance.now() < latest && this.#isAnswerNear());
    });
  }

  #isAnswerNear(): boolean {
    const now = performance.now();
    return this.#due.values().some((due) => now - SENDING_MS < due && due < now + WORK_MS);
  }

  async untilDue(due: number, signal?: AbortSignal): Promise<void> {
    const now = performance.now();
    if (due <= now) return;
    for (const past of this.#due) if (past < now - SENDING_MS) this.#due.delete(past);
    this.#due.add(due);
    await sleep(due - now, signal);
  }
}
