/** Makes chosen requests fail, in the ways that a real network and a real server do. */
import { type Answer, Refusal, type SimulatedRequest } from "./api/exchange.ts";
import { toResponse } from "./api/http.ts";
import { routeOf } from "./api/router.ts";

type Outcome = Answer | Refusal;

/** `perform` carries the request out. A fault that does not call it leaves the books alone. */
type Fault = (perform: () => Outcome, injection: Injection) => Response | Promise<never>;

function html(status: number): Response {
  const page = "<html><head><title>Bad Gateway</title></head><body>Bad Gateway</body></html>";
  return new Response(page, { status, headers: { "content-type": "text/html" } });
}

function serverError(): Response {
  return toResponse(new Refusal(500, null, "Internal Server Error"));
}

function drop(): never {
  throw new TypeError("connection closed before message completed");
}

function hang(): Promise<never> {
  return new Promise(() => {});
}

function after(fail: () => Response | Promise<never>): Fault {
  return (perform) => {
    perform();
    return fail();
  };
}

function cutShort(whole: Response): Response {
  async function* half(): AsyncGenerator<Uint8Array> {
    const bytes = await whole.bytes();
    yield bytes.subarray(0, bytes.length >> 1);
    drop();
  }
  return new Response(ReadableStream.from(half()), whole);
}

function withoutLastRows(outcome: Outcome): Outcome {
  if (!("objects" in outcome) || !Array.isArray(outcome.objects)) return outcome;
  return { ...outcome, objects: outcome.objects.slice(0, outcome.objects.length >> 1) };
}

const FAULTS = {
  /** 429, with `Retry-After` if `retryAfter` is given. */
  rate_limit: (_, { retryAfter }) => {
    const response = toResponse(new Refusal(429, null, "Too Many Requests"));
    if (retryAfter !== undefined) response.headers.set("retry-after", String(retryAfter));
    return response;
  },
  /** 500, before or after the request has taken effect. */
  error_before: serverError,
  error_after: after(serverError),
  html_502: () => html(502),
  html_200: () => html(200),
  /** No answer until the caller gives up. */
  hang,
  hang_after: after(hang),
  /** The connection closes without an answer. */
  drop_before: drop,
  drop_after: after(drop),
  /** The request takes effect, and the connection closes halfway through the answer. */
  cut_body: (perform) => cutShort(toResponse(perform())),
  /** Half the rows of a list, under the full `total`. */
  short_page: (perform) => toResponse(withoutLastRows(perform())),
  /** A refusal inside HTTP 200. */
  refusal: () => toResponse(new Refusal(200, null, "The request was refused")),
} satisfies Record<string, Fault>;

export interface Injection {
  /**
   * `GET /Invoice` or `PUT /Invoice/{id}/sendBy` (with `{id}` or the id itself), a pattern for the
   * latter form, or a test. Without it, every request matches.
   */
  match?: string | RegExp | ((request: SimulatedRequest) => boolean);
  /** The first matching request to be hit, counted from 1. */
  nth?: number;
  /** How many are hit from there on; default 1, and `Infinity` for all. */
  count?: number;
  fault?: keyof typeof FAULTS;
  retryAfter?: number | string;
  /** Run, and awaited, before the request takes effect, and after it but before the answer. */
  before?(request: SimulatedRequest): unknown;
  after?(request: SimulatedRequest): unknown;
}

export interface Injected {
  /** How many requests it has hit. */
  hits: number;
  remove(): void;
}

function matches({ match }: Injection, request: SimulatedRequest): boolean {
  const line = `${request.method} ${request.path}`;
  if (typeof match === "string") return match === line || match === routeOf(request);
  return match instanceof RegExp ? line.search(match) >= 0 : match?.(request) ?? true;
}

export class Faults {
  readonly #active = new Set<{ injection: Injection; injected: Injected; seen: number }>();

  inject(injection: Injection): Injected {
    const injected = { hits: 0, remove: () => void this.#active.delete(entry) };
    const entry = { injection, injected, seen: 0 };
    this.#active.add(entry);
    return injected;
  }

  /** The injections that hit `request`. Asking counts it. */
  hitting(request: SimulatedRequest): Injection[] {
    const hits = [];
    for (const entry of this.#active) {
      const { injection, injected } = entry;
      if (!matches(injection, request) || ++entry.seen < (injection.nth ?? 1)) continue;
      if (injected.hits >= (injection.count ?? 1)) continue;
      injected.hits++;
      hits.push(injection);
    }
    return hits;
  }
}

/** The response to a request, spoilt by the first of `injections` that names a fault. */
export function respond(
  perform: () => Outcome,
  injections: Injection[],
): Response | Promise<never> {
  const injection = injections.find(({ fault }) => fault);
  if (!injection?.fault) return toResponse(perform());
  const fault: Fault = FAULTS[injection.fault];
  return fault(perform, injection);
}
