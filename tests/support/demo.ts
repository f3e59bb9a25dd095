/** A real MCP client on a server whose sevDesk is the simulator. */
import { dayAt } from "../../src/core/day.ts";
import { createSimulator } from "../../src/demo/mod.ts";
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
 */
export async function openDemo({ sim: given = {}, now = undefined, ...options } = {}) {
  const sim = given.fetch ? given : createDemo({ now, ...given });
  const session = await openSession({ ...options, fetch: sim.fetch, now: sim.now });
  return { ...session, sim, advance: sim.advance, today: dayAt(sim.now()) };
}
