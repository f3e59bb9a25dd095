import { assert } from "../../../tests/support/assert.ts";
import { sleep } from "../../core/sleep.ts";
import { serveJobs } from "./jobs.ts";
import { Pool } from "./pool.ts";

const { signal } = new AbortController();

/** Its workers run on this thread. `echo` gives the value of a gate once that is open. */
function openPool({ startMs = 0, ...options } = {}) {
  const children = [];
  const gates = { slow: Promise.withResolvers() };
  const pool = new Pool({
    workers: 2,
    depth: 8,
    limitMs: () => 20_000,
    async spawn() {
      const { port1, port2 } = new MessageChannel();
      const number = children.length;
      serveJobs(port2, { echo: async (name) => `${await gates[name]?.promise ?? name} ${number}` });
      children.push({ port: port1, stop: () => [port1, port2].forEach((port) => port.close()) });
      if (startMs) await sleep(startMs);
      return children[number];
    },
    ...options,
  });
  const ask = (name, own = signal) => pool.run(own, "echo", name);
  return { ask, gates, children, [Symbol.dispose]: () => pool.release() };
}

Deno.test("the jobs behind a slow one go to a second worker, and the slow one ends", async () => {
  using pool = openPool();
  const [first, slow, ...behind] = ["a", "slow", "b", "c"].map((name) => pool.ask(name));
  assert.deepEqual(await Promise.all([first, ...behind]), ["a 0", "b 1", "c 1"]);
  pool.gates.slow.resolve("done");
  assert.equal(await slow, "done 0");
  assert.equal(await pool.ask("d"), "d 1");
});

Deno.test("workers that are slow to start are not replaced after each job", async () => {
  using pool = openPool({ startMs: 520 });
  await Promise.all([..."abcdefghijkl"].map((name) => pool.ask(name)));
  assert.ok(pool.children.length <= 3, `${pool.children.length} workers`);
});

Deno.test("a job that is too late, or whose worker dies, takes no other with it", async () => {
  using late = openPool({ workers: 1, limitMs: () => 300 });
  const [slow, next] = [late.ask("slow"), late.ask("a")];
  await assert.rejects(slow, /longer than the limit of 0.3 s/);
  assert.equal(await next, "a 1");

  using dying = openPool({ workers: 1 });
  await dying.ask("a");
  const [lost, kept] = [dying.ask("slow"), dying.ask("b")];
  dying.children[0].onFailure("out of luck");
  await assert.rejects(lost, /out of luck/);
  assert.equal(await kept, "b 1");
});

Deno.test("the limit holds for each job, not for all that a worker was sent", async () => {
  using pool = openPool({ workers: 1, limitMs: () => 1000 });
  const names = ["a", "b", "c", "d"];
  for (const [index, name] of names.entries()) {
    pool.gates[name] = { promise: sleep(300 * (index + 1)).then(() => name) };
  }
  const answers = await Promise.all(names.map((name) => pool.ask(name)));
  assert.deepEqual(answers, ["a 0", "b 0", "c 0", "d 0"]);
});

Deno.test("a cancelled job that no worker has is dropped", async () => {
  using pool = openPool({ workers: 1, depth: 1 });
  const controller = new AbortController();
  const [sent, waiting] = ["a", "b"].map((name) => pool.ask(name, controller.signal));
  controller.abort();
  await assert.rejects(waiting, { name: "AbortError" });
  assert.equal(await sent, "a 0");
});
