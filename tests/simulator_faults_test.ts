import { serveSimulator } from "../src/demo/serve.ts";
import { assert } from "./support/assert.ts";
import { TOKEN } from "./support/session.ts";
import { openSimulator, ref } from "./support/simulator.ts";

const CONTACT = { name: "Neu AG", category: ref("Category", 3) };

/** For each fault: the status or how it breaks, and whether the write took effect. */
const OUTCOMES = {
  rate_limit: [429, false],
  error_before: [500, false],
  error_after: [500, true],
  html_502: [502, false],
  html_200: [200, false],
  refusal: [200, false],
  hang: ["no answer", false],
  hang_after: ["no answer", true],
  drop_before: ["no answer", false],
  drop_after: ["no answer", true],
  cut_body: ["cut", true],
};

for (const served of [false, true]) {
  Deno.test(`faults strike before or after the effect, ${served ? "served" : "in process"}`, async () => {
    const { sim, ledger } = openSimulator();
    await using server = await serveSimulator(sim);
    using client = Deno.createHttpClient({ poolMaxIdlePerHost: 0 });
    for (const [fault, expected] of Object.entries(OUTCOMES)) {
      const before = ledger.contacts.length;
      const abort = new AbortController();
      const giveUp = () => fault.startsWith("hang") && void setTimeout(() => abort.abort());
      sim.inject({ match: "POST /Contact", fault, after: giveUp });
      const outcome = await (served ? fetch : sim.fetch)(`${server.baseUrl}/Contact`, {
        method: "POST",
        headers: { authorization: TOKEN },
        body: JSON.stringify(CONTACT),
        signal: abort.signal,
        client,
      }).then((answer) => answer.text().then(() => answer.status, () => "cut"), () => "no answer");
      assert.deepEqual([outcome, ledger.contacts.length > before], expected, fault);
      assert.equal(sim.requests.at(-1).changed, expected[1], fault);
    }
  });
}

Deno.test("a fault hits the nth match, as often as asked", async () => {
  const { sim, raw } = openSimulator();
  const injected = sim.inject({
    match: /Unity/,
    nth: 2,
    count: 2,
    fault: "rate_limit",
    retryAfter: 3,
  });
  const waits = [];
  for (const path of ["Unity", "Tag", "Unity", "Unity/9", "Unity"]) {
    waits.push((await raw(`GET /${path}`)).headers.get("retry-after"));
  }
  assert.deepEqual([waits, injected.hits], [[null, null, "3", "3", null], 2]);
});

Deno.test("a short page keeps its total, and a callback runs before the read", async () => {
  const { sim, raw, office } = openSimulator();
  const before = () => ["A", "B", "C", "D"].map((name) => office.addContact({ name }));
  sim.inject({ match: "GET /Contact", fault: "short_page", before });
  const { objects, total } = await (await raw("GET /Contact?countAll=true")).json();
  assert.deepEqual([objects.length, total], [2, 4]);
});

Deno.test("it checks the token, counts requests in flight and can keep no log", async () => {
  const { sim, raw } = openSimulator({ log: false });
  assert.equal(
    (await raw("GET /Unity", undefined, { headers: { authorization: "x" } })).status,
    401,
  );
  await Promise.all([1, 2, 3].map(() => raw("GET /Unity")));
  assert.deepEqual([sim.peakInFlight, sim.requests], [3, []]);
});
