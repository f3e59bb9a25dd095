/** Workers with the same rights. They are reused, since loading the PDF library takes a while. */
import PQueue from "p-queue";
import { UserError } from "../../core/errors.ts";
import type { JobReply, JobRequest, Jobs } from "./jobs.ts";
import type { Child } from "./supervision.ts";

/** Two, so that one slow file does not hold up the others. */
const WORKERS = 2;
const IDLE_MS = 60_000;

export class Pool {
  readonly #queue = new PQueue({ concurrency: WORKERS });
  readonly #idle: Child[] = [];
  readonly #spawn: () => Promise<Child>;
  readonly #limitMs: () => number;
  #idleTimer?: ReturnType<typeof setTimeout>;

  constructor(spawn: () => Promise<Child>, limitMs: () => number) {
    this.#spawn = spawn;
    this.#limitMs = limitMs;
  }

  /** `signal` drops a job that has not started. One that has is left to finish. */
  async run<Job extends keyof Jobs>(
    signal: AbortSignal,
    job: Job,
    ...args: Parameters<Jobs[Job]>
  ): Promise<Awaited<ReturnType<Jobs[Job]>>> {
    const reply = await this.#queue.add(() => {
      signal.throwIfAborted();
      return this.#ask({ job, args });
    });
    if ("problem" in reply) throw new UserError(reply.problem);
    if ("value" in reply) return reply.value as Awaited<ReturnType<Jobs[Job]>>;
    // A reader's bug on one file must not take the other files of the call with it.
    console.error(reply.fault);
    throw new UserError("its reader failed. The server's log has the details; please report them.");
  }

  async #ask(request: JobRequest): Promise<JobReply> {
    const child = this.#idle.pop() ?? await this.#spawn();
    const { promise, resolve, reject } = Promise.withResolvers<JobReply>();
    const limitMs = this.#limitMs();
    const late = `it takes longer than the limit of ${
      limitMs / 1000
    } s. Split it or save it again.`;
    const timer = setTimeout(() => reject(new UserError(late)), limitMs);
    child.port.onmessage = ({ data }) => resolve(data);
    child.onFailure(reject);
    try {
      child.port.postMessage(request);
      const reply = await promise;
      this.#idle.push(child);
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(() => this.release(), IDLE_MS);
      Deno.unrefTimer(this.#idleTimer);
      return reply;
    } catch (error) {
      // This takes effect when the worker next yields, so each reader must also limit itself.
      child.stop();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Stops the workers that have nothing to do. */
  release(): void {
    clearTimeout(this.#idleTimer);
    for (const child of this.#idle.splice(0)) child.stop();
  }
}
