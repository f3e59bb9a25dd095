/**
 * Workers with the same rights. They are reused, since starting one takes a while, and each is sent
 * its next jobs in advance, so that it goes on while the server's own thread is busy.
 */
import { UserError } from "../../core/errors.ts";
import { type JobReply, type JobRequest, type Jobs, postJob } from "./jobs.ts";
import type { Child } from "./supervision.ts";

export const IDLE_MS = 300_000;
/** After waiting this long, a job is worth what starting a further worker costs. */
const HELD_MS = 500;
/** A worker is sent this many jobs, plus as many as it has done lately. Others may get the rest. */
const AHEAD = { jobs: 8, latelyMs: 100 };

export interface PoolOptions {
  workers: number;
  /** How many jobs one worker is sent at most. Above 1, a job may run twice. */
  depth: number;
  spawn(): Child | Promise<Child>;
  /** For one job. */
  limitMs(): number;
}

interface Job extends PromiseWithResolvers<JobReply> {
  request: JobRequest;
  signal: AbortSignal;
  since: number;
}

interface Lane {
  child: Promise<Child>;
  /** In the order of their replies. A gap is a job that was taken back. */
  jobs: (Job | undefined)[];
  /** Its current job holds up others, so it gets no more. */
  held: boolean;
  /** It gets one job at a time until one goes quickly, as taking jobs back costs the worker. */
  wary: boolean;
  /** When it answered lately. */
  answers: number[];
  /** When it came to its current job. */
  since: number;
  /** One serves many quick jobs, as setting timers would cost a tenth of their time. */
  timer?: ReturnType<typeof setTimeout>;
}

export class Pool<Offered extends Jobs> {
  readonly #options: PoolOptions;
  readonly #waiting: Job[] = [];
  #lanes: Lane[] = [];
  #idleTimer?: ReturnType<typeof setTimeout>;
  /** A job has held up a worker since the pool was last idle. The next may be as slow. */
  #wasHeld = false;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  /** `signal` drops a job that no worker has been sent. Any other is left to finish. */
  async run<Name extends keyof Offered & string>(
    signal: AbortSignal,
    job: Name,
    ...args: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    const outcome = Promise.withResolvers<JobReply>();
    this.#waiting.push({ ...outcome, request: { job, args }, signal, since: performance.now() });
    this.#dispatch();
    const reply = await outcome.promise;
    if ("problem" in reply) throw new UserError(reply.problem);
    if ("value" in reply) return reply.value as Awaited<ReturnType<Offered[Name]>>;
    // A reader's bug on one file must not take the other files of the call with it.
    console.error(reply.fault);
    throw new UserError("its reader failed. The server's log has the details; please report them.");
  }

  #dispatch(): void {
    for (let job = this.#waiting[0]; job; job = this.#waiting[0]) {
      if (job.signal.aborted) job.reject(job.signal.reason);
      else {
        const lane = this.#laneFor(job);
        if (!lane) return;
        this.#send(lane, job);
      }
      this.#waiting.shift();
    }
  }

  #laneFor({ since }: Job): Lane | undefined {
    const { workers, depth } = this.#options;
    const [lane] = this.#lanes.filter(({ held }) => !held)
      .sort((a, b) => a.jobs.length - b.jobs.length);
    const wantsOwn = !lane || (lane.jobs.length > 0 && performance.now() - since > HELD_MS);
    if (wantsOwn && this.#lanes.length < workers) return this.#open();
    const room = lane?.wary ? 1 : Math.min(depth, AHEAD.jobs + (lane?.answers.length ?? 0));
    return lane && lane.jobs.length < room ? lane : undefined;
  }

  #open(): Lane {
    const child = Promise.try(this.#options.spawn).then((child) => {
      child.port.onmessage = ({ data }) => this.#answered(lane, data);
      child.onFailure = (fault) => this.#lose(lane, new Error(fault));
      return child;
    });
    const lane: Lane = {
      child,
      jobs: [],
      held: false,
      wary: this.#wasHeld,
      answers: [],
      since: 0,
    };
    this.#lanes.push(lane);
    return lane;
  }

  #send(lane: Lane, job: Job): void {
    if (lane.jobs.push(job) === 1) this.#watch(lane);
    lane.child.then(({ port }) => postJob(port, job.request))
      .catch((error) => this.#lose(lane, error));
  }

  /** Times the job that the worker has now come to. */
  #watch(lane: Lane): void {
    if (lane.held || lane.jobs.length === 0) {
      clearTimeout(lane.timer);
      lane.timer = undefined;
    }
    lane.held = false;
    lane.since = performance.now();
    if (lane.jobs.length === 0) return;
    lane.timer ??= setTimeout(() => this.#check(lane), Math.min(HELD_MS, this.#options.limitMs()));
  }

  #check(lane: Lane): void {
    const [spent, limit] = [performance.now() - lane.since, this.#options.limitMs()];
    if (spent >= limit) {
      const late = `it takes longer than the limit of ${
        limit / 1000
      } s. Split it or save it again.`;
      return this.#lose(lane, new UserError(late));
    }
    const heldAt = this.#options.workers > 1 && !lane.held ? HELD_MS : Infinity;
    const next = spent < heldAt ? Math.min(heldAt, limit) : limit;
    lane.timer = setTimeout(() => this.#check(lane), next - spent);
    if (spent < heldAt) return;
    lane.held = this.#wasHeld = true;
    this.#takeBack(lane);
    this.#dispatch();
  }

  /** The jobs behind the current one go to the next worker that is free. */
  #takeBack({ jobs }: Lane): void {
    this.#waiting.unshift(...jobs.slice(1).filter((job) => job !== undefined));
    jobs.fill(undefined, 1);
  }

  #answered(lane: Lane, reply: JobReply): void {
    lane.jobs.shift()?.resolve(reply);
    lane.wary = lane.held;
    const now = performance.now();
    lane.answers = [...lane.answers.filter((time) => now - time < AHEAD.latelyMs), now];
    // It would now go on to jobs that another worker has.
    if (lane.jobs.includes(undefined)) this.#close(lane);
    else this.#watch(lane);
    this.#dispatch();
    if (this.#lanes.some(({ jobs }) => jobs.length > 0)) return;
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.release(), IDLE_MS);
    Deno.unrefTimer(this.#idleTimer);
  }

  #lose(lane: Lane, error: unknown): void {
    lane.jobs[0]?.reject(error);
    this.#takeBack(lane);
    this.#close(lane);
    this.#dispatch();
  }

  #close(lane: Lane): void {
    if (!this.#lanes.includes(lane)) return;
    this.#lanes = this.#lanes.filter((other) => other !== lane);
    lane.jobs = [];
    this.#watch(lane);
    // This takes effect when the worker next yields, so each reader must also limit itself.
    lane.child.then((child) => child.stop(), () => {});
  }

  /** Stops the workers that have nothing to do. */
  release(): void {
    clearTimeout(this.#idleTimer);
    this.#wasHeld = false;
    for (const lane of this.#lanes) if (lane.jobs.length === 0) this.#close(lane);
  }
}
