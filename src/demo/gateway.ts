/** The simulator's `fetch`: token, faults, latency and the log, around the routes. */
import { setImmediate } from "node:timers/promises";
import { sleep } from "../core/sleep.ts";
import { type Account, type Answer, Refusal, type SimulatedRequest } from "./api/exchange.ts";
import { readRequest } from "./api/http.ts";
import { handle } from "./api/router.ts";
import { Faults, respond } from "./faults.ts";
import { Timetable } from "./latency.ts";

export interface LoggedRequest extends SimulatedRequest {
  /** 0 as long as no answer has been sent. */
  status: number;
  /** It changed the books, or was a write that succeeded. */
  changed: boolean;
  /** How many rows of a list it was answered with. */
  rows: number;
}

function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  const abort = (): void => reject(signal.reason);
  signal.addEventListener("abort", abort);
  work.then(resolve, reject);
  return promise.finally(() => signal.removeEventListener("abort", abort));
}

export class Gateway {
  readonly requests: LoggedRequest[] = [];
  readonly faults: Faults = new Faults();
  peakInFlight = 0;
  #inFlight = 0;
  readonly #timetable = new Timetable();
  readonly #account: Account;

  constructor(account: Account) {
    this.#account = account;
  }

  async fetch(url: string, init: RequestInit = {}): Promise<Response> {
    init.signal?.throwIfAborted();
    this.peakInFlight = Math.max(this.peakInFlight, ++this.#inFlight);
    try {
      return await abortable(this.#serve(url, init), init.signal ?? undefined);
    } finally {
      this.#inFlight--;
    }
  }

  async #serve(url: string, init: RequestInit): Promise<Response> {
    const started = performance.now();
    const { behaviour } = this.#account;
    const request = { ...await readRequest(url, init), status: 0, changed: false, rows: 0 };
    if (behaviour.log !== false) this.requests.push(request);
    const injections = this.faults.hitting(request);
    // Lets requests that were sent side by side all arrive before work on one holds up the others.
    const { delayMs = 0, perRowMs = 0 } = behaviour;
    await (delayMs ? sleep(delayMs / 8) : setImmediate());
    if (perRowMs) await this.#timetable.turn(started + delayMs * 0.8);
    for (const injection of injections) await injection.before?.(request);
    const token = new Headers(init.headers).get("authorization");
    let response: Response | Promise<never>;
    try {
      response = respond(() => this.#perform(request, token), injections);
    } finally {
      for (const injection of injections) await injection.after?.(request);
    }
    // The simulator's own work counts as part of the delay.
    const due = started + delayMs + request.rows * perRowMs;
    await this.#timetable.untilDue(due, init.signal ?? undefined);
    request.status = (await response).status;
    return response;
  }

  #perform(request: LoggedRequest, token: string | null): Answer | Refusal {
    const account = this.#account;
    const { revision, behaviour } = account;
    if (behaviour.token !== undefined && token !== behaviour.token) {
      return new Refusal(401, null, "Authentication required");
    }
    try {
      const answer = handle(account, request);
      if ("objects" in answer && Array.isArray(answer.objects)) {
        request.rows = answer.objects.length;
      }
      return answer;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    } finally {
      request.changed = account.revision !== revision;
    }
  }
}
