/** Applies one item: each of its requests is journalled first and sent at most once. */
import type PQueue from "p-queue";
import { describeError, UserError } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import { SevdeskError } from "../../sevdesk/errors.ts";
import type { Api } from "../../sevdesk/request.ts";
import type { Call } from "../../tools/call.ts";
import type { Outcome, Step, Steps } from "../../tools/plan.ts";
import type { ItemState } from "../journal/plans.ts";
import type { StepLog } from "../journal/steps.ts";

interface ItemWork {
  log: StepLog;
  call: Call;
  /** The only client that can write. */
  api: Api;
  /** A step is journalled when its turn comes, so a crash leaves few of them in doubt. */
  turns: PQueue;
  stop: AbortSignal;
  secrets: readonly string[];
  now(): number;
  /** Why no further request may be sent, if so. */
  veto(): string | undefined;
  note(facts: Outcome): void;
  stepDone(): void;
}

/** Nothing is in doubt, and the item can go on later. */
class Interruption extends UserError {}

function isRateLimit(error: unknown): boolean {
  return error instanceof SevdeskError && error.failure.status === 429;
}

function isUncertain(error: unknown): boolean {
  return error instanceof SevdeskError && Boolean(error.failure.uncertain);
}

class ItemSteps {
  /** One sentence per step whose outcome is unknown. */
  readonly doubts: string[] = [];
  readonly #work: ItemWork;
  readonly #running = new Map<string, Promise<unknown>>();
  #ended = false;

  constructor(work: ItemWork) {
    this.#work = work;
  }

  run<Result extends Json>(step: Step<Result>): Promise<Result> {
    if (this.#running.has(step.name)) throw new Error(`Two steps are named ${step.name}.`);
    const running = this.#run(step);
    this.#running.set(step.name, running.catch(() => {}));
    return running;
  }

  /** Starts no further step, and waits for those that ran beside one that failed. */
  async end(): Promise<void> {
    this.#ended = true;
    await Promise.all(this.#running.values());
  }

  async #run<Result extends Json>(step: Step<Result>): Promise<Result> {
    const { log, turns } = this.#work;
    const known = log.read(step.name);
    if (known?.state === "done") return known.result as Result;
    if (known?.state === "refused") throw new UserError(known.result);
    if (!known) await step.before?.();
    const result = known
      ? await this.#prove(step, known.result)
      : await turns.add(() => this.#send(step));
    log.update(step.name, { state: "done", result });
    this.#work.stepDone();
    return result;
  }

  async #send<Result extends Json>(step: Step<Result>): Promise<Result> {
    const { log, api, stop, secrets } = this.#work;
    if (stop.aborted || this.#ended) throw new Interruption("Stopped before its next request.");
    const veto = this.#work.veto();
    if (veto) throw new UserError(veto);
    log.start(step.name, `${step.request.method} ${step.request.path}`, this.#work.now());
    let answered = false;
    try {
      const answer = await api.send(step.request);
      answered = true;
      return step.result(answer);
    } catch (error) {
      if (answered || isUncertain(error) || !(error instanceof UserError)) {
        const cause = describeError(error, secrets);
        log.update(step.name, { state: "started", result: cause });
        return await this.#prove(step, cause);
      }
      if (isRateLimit(error)) log.forget(step.name);
      else log.update(step.name, { state: "refused", result: describeError(error, secrets) });
      throw error;
    }
  }

  async #prove<Result extends Json>(step: Step<Result>, cause?: string): Promise<Result> {
    const isTaken = (id: string): boolean => this.#work.log.othersGave(step.name, id);
    // A failed read proves as little as an empty one.
    const result = await Promise.try(() => step.prove?.(isTaken)).catch(() => undefined);
    if (result !== undefined) return result;
    const { method, path } = step.request;
    // The client's advice to try again is meant for reads.
    const why = cause?.replace(/ (Check the network and try again|Try again later)\.$/, "") ??
      `${method} ${path} was sent, and no clear answer is on record.`;
    const doubt = `${why} It may have taken effect, and is not sent again. ${step.check}`;
    this.doubts.push(doubt);
    throw new UserError(doubt);
  }
}

/** Runs `apply`, and says what became of the item whatever it throws. */
export async function applyItem(
  apply: (steps: Steps) => Promise<Outcome>,
  work: ItemWork,
): Promise<ItemState> {
  const steps = new ItemSteps(work);
  const { call, note, log, secrets } = work;
  const state = await Promise.try(apply, { call, note, run: (step) => steps.run(step) }).then(
    (outcome): ItemState => ({ status: "done", outcome }),
    (error: unknown): ItemState => {
      // A write in doubt never gets here as such, so an uncertain failure is that of a read.
      const passing = error instanceof Interruption || isRateLimit(error) || isUncertain(error);
      return { status: passing ? "interrupted" : "failed", message: describeError(error, secrets) };
    },
  );
  await steps.end();
  if (!log.has("started")) return state;
  const message = steps.doubts.join(" ") ||
    "A request was sent, and no clear answer is on record. Check the record in sevDesk.";
  return { ...state, status: "unknown", message };
}
