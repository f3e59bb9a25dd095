import PQueue from "p-queue";
import { sleep } from "../../core/sleep.ts";

const RETRY_MS = 50;

/** One plan at a time per company. The OS drops a file lock when its process dies. */
export class CompanyLock {
  readonly #turns = new PQueue({ concurrency: 1 });
  readonly #file: Deno.FsFile | undefined;

  /** Without a file the journal is in memory, and no other process shares it. */
  constructor(file: Deno.FsFile | undefined) {
    this.#file = file;
  }

  /** Whether a plan is being applied just now, by this process or another. */
  isHeld(): boolean {
    if (this.#turns.pending > 0 || this.#file?.tryLockSync(true) === false) return true;
    this.#file?.unlockSync();
    return false;
  }

  /** `signal` ends the wait for the lock, never the work. */
  during(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    return this.#turns.add(async () => {
      signal.throwIfAborted();
      // A waiting `lock()` would hold a thread and could not be given up.
      while (this.#file?.tryLockSync(true) === false) await sleep(RETRY_MS, signal);
      try {
        await work();
      } finally {
        this.#file?.unlockSync();
      }
    });
  }
}
