/** How the server treats sevDesk's answers, on hand-made responses. */
import { sleep } from "../src/core/sleep.ts";
import { assert } from "./support/assert.ts";
import { openSession, TOKEN } from "./support/session.ts";

const UNITS = { objects: [{ id: "77", name: "Stunde", translationCode: "UNITY_HOUR" }], total: 1 };
const lookup = ["reference_lookup", { type: "units" }];

/** Answers with each of `answers` in turn, and keeps repeating the last. */
function scripted(...answers) {
  const seen = [];
  const fetch = (url, init) => {
    seen.push({ url, init, at: performance.now() });
    return Promise.try(answers[Math.min(seen.length, answers.length) - 1], init);
  };
  return { fetch, seen };
}

const ok = () => Response.json(UNITS);
const status = (code, headers) => () => Response.json({}, { status: code, headers });
const hang = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

Deno.test("a read sends the bare token and follows no redirect", async () => {
  const { fetch, seen } = scripted(ok, status(302, { location: "http://127.0.0.1:9/elsewhere" }));
  await using session = await openSession({ fetch });
  assert.equal((await session.call(...lookup)).items[0].alias, "hour");
  assert.equal(seen[0].init.headers.Authorization, TOKEN);
  assert.equal(seen[0].init.redirect, "manual");
  assert.match(await session.fails(...lookup), /redirected/);
  assert.equal(seen.length, 2);
});

Deno.test("a read is repeated twice at most", async () => {
  const broken = () => Promise.reject(new TypeError("connection reset"));
  const { fetch, seen } = scripted(status(500), broken, ok, status(503));
  await using session = await openSession({ fetch });
  assert.equal((await session.call(...lookup)).total, 1);
  assert.match(await session.fails(...lookup), /HTTP 503/);
  assert.equal(seen.length, 6);
});

Deno.test("HTML, a cut body and a refusal are errors, even under HTTP 200", async () => {
  const cases = [
    [() => new Response("<html>Wartung</html>"), /not the API's JSON/],
    [() => new Response('{"objects":[{"id":"1"'), /not the API's JSON/],
    [() => Response.json({ objects: null, error: { message: "Nein", code: 390 } }), /Nein.*390/],
    [() => Response.json({ objects: null }), /not a list/],
    [() => Response.json({ objects: [], total: 3 }), /counts 3 rows but delivered 0/],
    [() => Response.json({ objects: [{ name: "no id" }] }), /id is not as documented/],
  ];
  for (const [answer, message] of cases) {
    await using session = await openSession(scripted(answer));
    assert.match(await session.fails(...lookup), message);
  }
});

Deno.test("a wrong token names the setting, and the token shows nowhere", async () => {
  const echo = () => Response.json({ error: { message: `bad ${TOKEN}` } }, { status: 400 });
  const inRow = () => Response.json({ objects: [{ id: "1", name: TOKEN }] });
  await using session = await openSession(scripted(status(401), echo, inRow));
  assert.match(await session.fails(...lookup), /^[^\n]*SEVDESK_API_TOKEN[^\n]*$/);
  assert.match(await session.fails(...lookup), /bad \[secret\]/);
  assert.ok(!JSON.stringify(await session.raw(...lookup)).includes(TOKEN));
});

Deno.test("a 429 holds back the other calls of the account too", async () => {
  const { promise: limited, resolve } = Promise.withResolvers();
  const tooMany = () => {
    setTimeout(resolve);
    return status(429, { "retry-after": "0.2" })();
  };
  const { fetch, seen } = scripted(tooMany, ok);
  await using session = await openSession({ fetch });
  await Promise.all([session.call(...lookup), limited.then(() => session.call(...lookup))]);
  assert.equal(seen.length, 3);
  assert.ok(seen.slice(1).every(({ at }) => at - seen[0].at >= 200));
});

Deno.test("a 429 that outlasts the call is reported at once", async () => {
  const { fetch, seen } = scripted(status(429, { "retry-after": "600" }));
  await using session = await openSession({ fetch });
  assert.match(await session.fails(...lookup), /Try again in 600 s/);
  assert.equal(seen.length, 1);
});

Deno.test("such a 429 also ends the calls whose requests were waiting their turn", async () => {
  const { fetch } = scripted(() => sleep(100).then(status(429, { "retry-after": "600" })));
  await using session = await openSession({ fetch, timing: { callMs: 3000 } });
  const errors = await Promise.all(Array.from({ length: 12 }, () => session.fails(...lookup)));
  for (const error of errors) assert.match(error, /too many requests/);
});

Deno.test("a hang ends at the timeout of the request, or of the call", async () => {
  await using first = await openSession({ ...scripted(hang), timing: { requestMs: 10 } });
  assert.match(await first.fails(...lookup), /nothing came within/);
  await using second = await openSession({ ...scripted(hang), timing: { callMs: 30 } });
  assert.match(await second.fails(...lookup), /Stopped after/);
});

Deno.test("cancelling a call aborts its request", async () => {
  const cancel = new AbortController();
  const { promise: aborted, resolve } = Promise.withResolvers();
  const { fetch, seen } = scripted((init) => {
    init.signal.addEventListener("abort", resolve);
    setTimeout(() => cancel.abort());
    return hang(init);
  });
  await using session = await openSession({ fetch, timing: { requestMs: 9e6, callMs: 9e6 } });
  const params = { name: "sevdesk_reference_lookup", arguments: lookup[1] };
  await assert.rejects(session.client.callTool(params, { signal: cancel.signal }));
  await aborted;
  assert.equal(seen.length, 1);
});
