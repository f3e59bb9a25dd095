/** What the write path keeps in memory for one runtime, and how it shuts down. */
import { LRUCache } from "lru-cache";
import { UserError } from "../../core/errors.ts";
import type { Timing } from "../../sevdesk/client.ts";
import { timingOf } from "../company.ts";
import type { Runtime } from "../runtime.ts";
import type { Database } from "../store/database.ts";
import { CompanyLock } from "./lock.ts";

/** The applying of one plan in this process. */
export interface Run {
  ended: Promise<void>;
  /** Stops it between steps. */
  stop: AbortController;
  /** Each is told of every finished step. */
  watchers: Set<() => void>;
}

export class Desk {
  readonly runtime: Runtime;
  readonly db: Database;
  readonly timing: Timing;
  /** By plan. */
  readonly runs = new Map<string, Run>();
  /** By plan: what applying it attached, for the call that reports it. */
  readonly files = new LRUCache<string, File[]>({
    maxSize: 100_000_000,
    sizeCalculation: (files) => files.reduce((size, file) => size + file.size, 1),
    ttl: 3_600_000,
  });
  readonly #locks: (company: string) => CompanyLock;
  readonly #closing = new AbortController();
  readonly #busy = new Set<Promise<unknown>>();

  constructor(runtime: Runtime) {
    const { journal } = runtime;
    if (!journal || runtime.resources.disposed) {
      throw new UserError("This server is not taking writes; restart it and repeat the call.");
    }
    this.runtime = runtime;
    this.db = journal.db;
    this.timing = timingOf(runtime);
    const locks = new Map<string, CompanyLock>();
    this.#locks = (company) =>
      locks.getOrInsertComputed(company, () => new CompanyLock(journal.lockFiles.get(company)));
    runtime.resources.defer(() => this.close());
  }

  /** Lets no further step start, and waits for those under way. */
  async close(): Promise<void> {
    this.#closing.abort(new UserError("The server is shutting down; repeat the call later."));
    while (this.#busy.size > 0) await Promise.allSettled(this.#busy);
  }

  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  lock(company: string): CompanyLock {
    return this.#locks(company);
  }

  /** Keeps the journal open until `work` is over. */
  hold<T>(work: () => Promise<T>): Promise<T> {
    this.closing.throwIfAborted();
    const held = work().finally(() => this.#busy.delete(held));
    this.#busy.add(held);
    return held;
  }
}

const desks = new WeakMap<Runtime, Desk>();

export function deskOf(runtime: Runtime): Desk {
  return desks.getOrInsertComputed(runtime, () => new Desk(runtime));
}

export async function closeDesk(runtime: Runtime): Promise<void> {
  await desks.get(runtime)?.close();
}
