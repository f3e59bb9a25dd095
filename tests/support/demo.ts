/** A real MCP client on a server whose sevDesk is the simulator. */
import { dayAt } from "../../src/core/day.ts";
import { readRequest } from "../../src/demo/api/http.ts";
import { createSimulator } from "../../src/demo/mod.ts";
import { serveSimulator } from "../../src/demo/serve.ts";
import { assertContract } from "./contract.ts";
import { openSession, TOKEN } from "./session.ts";

/** When every test runs, unless it says otherwise: a Tuesday morning in Berlin. */
export const NOW = Date.parse("2026-12-15T10:00:00+01:00");
export const TODAY = "2026-12-15";

/**
 * A simulator on a clock that stands still until `sim.advance(ms)` moves it. `now` is where it
 * starts: epoch milliseconds, an ISO time, or a day for noon of that day.
 */
export function createDemo({ now = NOW, ...options } = {}) {
  const start = typeof now === "function" ? now() : now;
  let time = new Date(/^[\d-]{10}$/.test(start) ? `${start}T11:00:00Z` : start).getTime();
  const sim = createSimulator({ token: TOKEN, ...options, now: () => time });
  return Object.assign(sim, { advance: (ms) => void (time += ms) });
}

/**
 * `openSession` with `sim`, `today` and `advance(ms)`, which moves the clock of simulator and
 * server alike. `sim` takes the options of `createDemo` or, for a second session on the same books,
 * the `sim` of the first. Use it as `await using demo = await openDemo({ sim: { invoices: 0 } })`.
 *
 * When it closes, all that the server sent must fit sevDesk's OpenAPI document. `contract: false`
 * is for tests that make the server send what a user typed.
 */
export async function openDemo(
  { sim: given = {}, now = undefined, contract = true, ...options } = {},
) {
  const sim = given.fetch ? given : createDemo({ now, ...given });
  const sent = [];
  const fetch = (url, init) => {
    if (contract) sent.push(readRequest(url, init));
    return sim.fetch(url, init);
  };
  const session = await openSession({ ...options, fetch, now: sim.now });
  return {
    ...session,
    sim,
    advance: sim.advance,
    today: dayAt(sim.now()),
    async [Symbol.asyncDispose]() {
      await session[Symbol.asyncDispose]();
      assertContract(await Promise.all(sent));
    },
  };
}

/**
 * A simulator on loopback, for a server in another process: `sim`, and `env` to start that server
 * with. Its requests are checked like those of `openDemo`.
 */
export async function serveDemo(options = {}) {
  const sim = createDemo(options);
  const sent = [];
  sim.inject({ count: Infinity, before: (request) => sent.push(request) });
  const served = await serveSimulator(sim);
  return {
    sim,
    env: { SEVDESK_API_TOKEN: TOKEN, SEVDESK_BASE_URL: served.baseUrl },
    async [Symbol.asyncDispose]() {
      await served[Symbol.asyncDispose]();
      assertContract(sent);
    },
  };
}
