import { UserError } from "../core/errors.ts";
import { alarm, sleep } from "../core/sleep.ts";
import { allows, type Tier } from "../core/tiers.ts";
import { VERSION } from "../core/version.ts";
import { parseAnswer, receive, type Received } from "./answer.ts";
import { tierOf } from "./endpoints.ts";
import { SevdeskError } from "./errors.ts";
import { PAGE_SIZE } from "./offsets.ts";
import { Pacer, type Turn } from "./pacer.ts";
import type { Api, ApiAnswer, ApiRequest } from "./request.ts";
import { Sharing } from "./sharing.ts";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Timing {
  /** One attempt at one request, body included. */
  requestMs: number;
  /** The first wait before a read is repeated; it doubles each time. */
  backoffMs: number;
  /** How long a long list waits for other first pages, to share the free requests with them. */
  gatherMs: number;
  /** A whole tool call. Clients give up at about a minute. */
  callMs: number;
  /** How long an approval form counts. */
  formMs: number;
  /** How long a call waits for its plan to be applied before it answers `running`. */
  applyMs: number;
}

export const TIMING: Timing = {
  requestMs: 20_000,
  backoffMs: 250,
  gatherMs: 25,
  callMs: 48_000,
  formMs: 45_000,
  applyMs: 45_000,
};

const MAX_RETRIES = 2;
const MAX_RATE_RETRIES = 5;
/** A longer pause is reported at once, since the call would not outlast it. */
const MAX_PAUSE_MS = 30_000;

let unpooled: Deno.HttpClient | undefined;

/**
 * Deno's fetch silently sends a request again, POST included, when a reused connection closes
 * before the answer. A write therefore gets a connection of its own.
 */
function singleUseConnection(): Deno.HttpClient {
  return unpooled ??= Deno.createHttpClient({ poolMaxIdlePerHost: 0 });
}

function encodeBody({ body, file }: ApiRequest): FormData | string | undefined {
  if (!file) return body && JSON.stringify(body);
  const form = new FormData();
  form.set("file", file);
  return form;
}

function pageKind({ query: { limit = 0, offset } = {} }: ApiRequest): Turn["page"] {
  if (offset !== undefined || limit === PAGE_SIZE) return "long";
  // A page of one row only counts its list.
  return Number(limit) > 1 ? "opening" : undefined;
}

interface ClientOptions {
  baseUrl: string;
  token: string;
  fetch: Fetch;
  timing: Timing;
}

/** One account's way to sevDesk. It lives as long as the process, and calls borrow it. */
export class SevdeskClient {
  readonly #options: ClientOptions;
  readonly #pacer = new Pacer();
  readonly #sharing: Sharing;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#sharing = new Sharing(this.#pacer, options.timing.gatherMs);
  }

  bind(tier: Tier, signal: AbortSignal): Api {
    const send = (request: ApiRequest): Promise<ApiAnswer> => this.#send(request, tier, signal);
    return {
      send,
      get: (path, query) => send({ method: "GET", path, query }),
      pagesFor: (rows) => this.#sharing.pagesFor(rows),
    };
  }

  async #send(request: ApiRequest, held: Tier, signal: AbortSignal): Promise<ApiAnswer> {
    const action = `${request.method} ${request.path}`;
    const needed = tierOf(request);
    if (!needed) throw new UserError(`Refused ${action}: this server never sends that request.`);
    if (!allows(held, needed)) {
      throw new UserError(`Refused ${action}: it needs tier ${needed}, and this call has ${held}.`);
    }
    const isRead = needed === "read";
    const { backoffMs } = this.#options.timing;
    for (let retries = 0, rateRetries = 0;;) {
      this.#refuseLongPause(action);
      const jitter = 0.75 + Math.random() / 2;
      try {
        const received = await this.#pacer.run(
          () =>
            this.#attempt(request, action, isRead, signal, backoffMs * 2 ** rateRetries * jitter),
          {
            signal,
            isFurtherPage: request.query?.offset !== undefined,
            page: pageKind(request),
            beforePause: () => this.#refuseLongPause(action),
          },
        );
        return await parseAnswer(received, action);
      } catch (error) {
        signal.throwIfAborted();
        if (!isRead || !(error instanceof SevdeskError)) throw error;
        if (error.failure.status === 429 && rateRetries++ < MAX_RATE_RETRIES) continue;
        if (!error.failure.uncertain || retries === MAX_RETRIES) throw error;
        await sleep(backoffMs * 2 ** retries++ * jitter, signal);
      }
    }
  }

  #refuseLongPause(action: string): void {
    const { pauseMs } = this.#pacer;
    if (pauseMs <= MAX_PAUSE_MS) return;
    throw new SevdeskError(
      `Did not send ${action}: sevDesk reported too many requests (HTTP 429). ` +
        `Try again in ${Math.ceil(pauseMs / 1000)} s.`,
      { status: 429 },
    );
  }

  async #attempt(
    request: ApiRequest,
    action: string,
    isRead: boolean,
    signal: AbortSignal,
    rateWaitMs: number,
  ): Promise<Received> {
    const { baseUrl, token, fetch, timing } = this.#options;
    const url = new URL(baseUrl + request.path);
    for (const [key, value] of Object.entries(request.query ?? {})) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    const timeout = new AbortController();
    const stopAlarm = alarm(timing.requestMs, () => timeout.abort());
    try {
      const response = await fetch(url.href, {
        method: request.method,
        headers: {
          "Authorization": token,
          "Accept": "application/json",
          "User-Agent": `sevdesk-mcp/${VERSION}`,
          ...request.body && { "Content-Type": "application/json" },
        },
        body: encodeBody(request),
        redirect: "manual",
        signal: AbortSignal.any([signal, timeout.signal]),
        ...!isRead && { client: singleUseConnection() },
      });
      const received = await receive(response);
      if (response.status === 429) this.#pacer.slowDown(received.retryAfterMs ?? rateWaitMs);
      return received;
    } catch (error) {
      const cause = timeout.signal.aborted
        ? `nothing came within ${timing.requestMs / 1000} s`
        : `the connection failed (${reasonOf(error)})`;
      throw new SevdeskError(
        `sevDesk did not answer ${action}: ${cause}. Check the network and try again.`,
        { uncertain: true },
      );
    } finally {
      stopAlarm();
    }
  }
}

/** The innermost cause, without the URL that Deno puts before it. */
function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? reasonOf(error.cause) : error.message.replace(/^.*https?:\/\/.*?\): /s, "");
}
