/** Workers with the same rights. They are reused, since starting one takes a while. */
import PQueue from "p-queue";
import { UserError } from "../../core/errors.ts";
import type { JobReply, JobRequest, Jobs } from "./jobs.ts";
import type { Child } from "./supervision.ts";

const IDLE_MS = 300_000;

export class Pool<Offered extends Jobs> {
  readonly #queue: PQueue;
  readonly #idle: Child[] = [];
  readonly #spawn: () => Child | Promise<Child>;
  readonly #limitMs: () => number;
  #idleTimer?: ReturnType<typeof setTimeout>;

  constructor(workers: number, spawn: () => Child | Promise<Child>, limitMs: () => number) {
    this.#queue = new PQueue({ concurrency: workers });
    this.#spawn = spawn;
    this.#limitMs = limitMs;
  }

  /** `signal` drops a job that has not started. One that has is left to finish. */
  async run<Job extends keyof Offered & string>(
    signal: AbortSignal,
    job: Job,
    ...args: Parameters<Offered[Job]>
  ): Promise<Awaited<ReturnType<Offered[Job]>>> {
    const reply = await this.#queue.add(() => {
      signal.throwIfAborted();
      return this.#ask({ job, args });
    });
    if ("problem" in reply) throw new UserError(reply.problem);
    if ("value" in reply) return reply.value as Awaited<ReturnType<Offered[Job]>>;
    // A reader's bug on one file must not take the other files of the call with it.
    console.error(reply.fault);
    throw new UserError("its reader failed. The server's log has the details; please report them.");
  }

  async #ask(request: JobRequest): Promise<JobReply> {
    const child = this.#idle.pop() ?? await this.#spawn();
    const { promise, resolve, reject } = Promise.withResolvers<JobReply>();
    const seconds = this.#limitMs() / 1000;
    const late = `it takes longer than the limit of ${seconds} s. Split it or save it again.`;
    const timer = setTimeout(() => reject(new UserError(late)), this.#limitMs());
    child.port.onmessage = ({ data }) => resolve(data);
    child.onFailure = (fault) => reject(new Error(fault));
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
