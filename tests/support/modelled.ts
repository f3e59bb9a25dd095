/** Tells how long calls would take at a fixed cost per request and row, without timing anything. */
import { setImmediate } from "node:timers/promises";
import { createDemo, openDemo } from "./demo.ts";

const REQUEST_MS = 80;
const ROW_MS = 0.2;
/** Turns of the event loop after which the server has sent all that an answer leads to. */
const TURNS = 8;

/**
 * A demo whose answers arrive in the order of a modelled clock. `cost(name, args)` makes a call and
 * gives its `result`, `requests`, `rows` and modelled `ms`, and the longest chain of requests that
 * waited for each other or for a free slot as `rounds`.
 */
export async function openModelled(options) {
  const sim = createDemo(options);
  let [clock, round, pumping] = [0, 0, false];
  let rounds = 0;
  const waiting = [];
  async function pump() {
    for (pumping = true; waiting.length > 0;) {
      for (let turn = 0; turn < TURNS; turn++) await setImmediate();
      for (const request of [...waiting]) await request.answered;
      const [next] = waiting.sort((a, b) => a.due - b.due).splice(0, 1);
      [clock, round] = [next.due, next.round];
      next.deliver();
    }
    pumping = false;
  }
  function fetch(url, init) {
    const { promise, resolve } = Promise.withResolvers();
    const request = { due: clock + REQUEST_MS, round: round + 1 };
    rounds = Math.max(rounds, request.round);
    request.answered = sim.fetch(url, init).then(async (response) => {
      const text = await response.text();
      request.due += ROW_MS * (JSON.parse(text).objects?.length ?? 0);
      request.deliver = () => resolve(new Response(text, response));
    });
    waiting.push(request);
    if (!pumping) pump();
    return promise;
  }
  const demo = await openDemo({ sim: { ...sim, fetch }, timing: { gatherMs: 0 } });
  async function cost(name, args) {
    [clock, round, rounds, sim.requests.length] = [0, 0, 0, 0];
    const result = await demo.call(name, args);
    const rows = sim.requests.reduce((sum, request) => sum + request.rows, 0);
    return { result, requests: sim.requests.length, rows, rounds, ms: Math.round(clock) };
  }
  return { ...demo, sim, cost };
}
