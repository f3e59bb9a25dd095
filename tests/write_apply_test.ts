/** Applying a plan: at most once, whatever sevDesk, the client or the clock do. */
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { deskOf } from "../src/server/writes/desk.ts";
import { assert } from "./support/assert.ts";
import { clockAt, HOUR } from "./support/clock.ts";
import { breakOn, holdOn, openStock, sharedState, stockBooks } from "./support/stock.ts";

const A = { names: ["a"] };
const statuses = ({ items }) => items.map(({ status }) => status);
const many = (count) => Array.from({ length: count }, (_, index) => `part ${index}`);

const dropped = (answer) => (answer(), Promise.reject(new TypeError("connection reset")));
const answering = (status) => () => Response.json({ error: { message: "Nein" } }, { status });

const isPost = ({ method }) => method === "POST";

Deno.test("an identical create replays for a day, and under its key for good", async () => {
  const books = stockBooks();
  const { now, advance } = clockAt("2026-12-01T10:00Z");
  await using session = await openStock(books, { now });
  const create = (args) => session.call("stock_create", args);
  const keyed = { ...A, idempotencyKey: "k" };
  assert.equal((await create(A)).replayed, undefined);
  advance(23 * HOUR);
  const replay = await create(A);
  assert.deepEqual([replay.replayed, replay.items[0].id], [true, "1"]);
  assert.match(replay.warnings[0], /2026-12-01 11:00.*idempotencyKey/);
  advance(2 * HOUR);
  assert.equal((await create(A)).items[0].id, "2");
  assert.equal((await create(keyed)).items[0].id, "3");
  advance(400 * 24 * HOUR);
  await create({ names: ["prunes the journal"] });
  assert.equal((await create(keyed)).items[0].id, "3");
  assert.match(await session.fails("stock_create", { ...keyed, names: ["b"] }), /other arguments/);
  assert.equal(books.parts.length, 4);
  const bulky = session.runtime.journal.db.all(
    "SELECT key FROM items WHERE body LIKE '%\"data\"%'",
  );
  assert.deepEqual(bulky.map(({ key }) => key), ["prunes the journal"]);
});

Deno.test("other tools plan afresh, and what is already so needs no approval", async () => {
  const books = stockBooks();
  books.parts.push({ id: "1", name: "a", price: 1 });
  await using session = await openStock(books);
  const update = () => session.call("stock_update", { id: "1", price: 2 });
  await update();
  assert.deepEqual((await update()).items, [{ id: "1", status: "done", unchanged: true }]);
  books.parts[0].price = 1;
  await update();
  assert.deepEqual([books.writes.length, session.forms.length, books.parts[0].price], [2, 2, 2]);
});

Deno.test("a lost answer is done if reading back proves it, even on a later call", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const create = (name) => session.call("stock_create", { names: [name], provable: true });
  breakOn(books, isPost, dropped);
  assert.equal((await create("a")).status, "done");
  breakOn(books, isPost, (answer) => {
    breakOn(books, () => true, answering(503));
    return dropped(answer);
  });
  assert.equal((await create("b")).status, "unknown");
  assert.equal((await create("b")).status, "unknown");
  books.heal();
  assert.equal((await create("b")).status, "done");
  assert.deepEqual(books.writes, ["POST a", "PUT /Part/1", "POST b", "PUT /Part/2"]);
});

Deno.test("an unknown create stays unknown, and a new one needs a warned person", async () => {
  const books = stockBooks();
  const { now, advance } = clockAt("2026-12-01T10:00Z");
  await using session = await openStock(books, { now, env: { SEVDESK_CONFIRM: "binding" } });
  breakOn(books, isPost, (answer) => (answer(), answering(500)()));
  const { status, items: [item] } = await session.call("stock_create", A);
  assert.equal(status, "unknown");
  assert.match(item.message, /HTTP 500\)\. It may have taken effect.*Look for a\./);
  books.heal();
  advance(100 * HOUR);
  assert.deepEqual((await session.call("stock_create", A)).items, [item]);
  assert.deepEqual(books.writes, ["POST a"]);
  await session.call("stock_create", { ...A, idempotencyKey: "on purpose" });
  assert.match(session.forms[0].message, /2026-12-01 11:00 is unknown/);
});

Deno.test("an answer that the tool cannot read counts as no answer", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  breakOn(books, isPost, (answer) => (answer(), Response.json({ objects: null })));
  assert.equal((await session.call("stock_create", { ...A, provable: true })).status, "done");
  assert.equal(books.parts.length, 1);
});

Deno.test("a refusal ends its item alone, and says what exists", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  breakOn(books, ({ path }) => path === "/Part/1", answering(400));
  const result = await session.call("stock_create", { names: ["a", "b"], shelf: "A" });
  assert.deepEqual([result.status, ...statuses(result)], ["partial", "failed", "done"]);
  assert.deepEqual([result.items[0].id, result.items[0].priced], ["1", false]);
  books.heal();
  assert.ok((await session.call("stock_create", { names: ["a", "b"], shelf: "A" })).replayed);
  assert.equal(books.writes.length, 3);
});

Deno.test("a plan that changed nothing is an error, and can be made again", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const args = { ...A, idempotencyKey: "k" };
  breakOn(books, isPost, answering(400));
  assert.match(await session.fails("stock_create", args), /changed nothing[^]*Nein/);
  books.heal();
  assert.equal((await session.call("stock_create", args)).status, "done");
  assert.equal(session.forms.length, 2);
});

Deno.test("after a 429 or a failed read-back the identical call finishes the plan", async () => {
  const faults = [
    [({ method }) => method === "PUT", answering(429)],
    [({ method }, books) => method === "GET" && books.writes.length === 2, answering(503)],
  ];
  for (const [matches, fault] of faults) {
    const books = stockBooks();
    await using session = await openStock(books);
    breakOn(books, (request) => matches(request, books), fault);
    assert.deepEqual(statuses(await session.call("stock_create", A)), ["interrupted"]);
    books.heal();
    assert.equal((await session.call("stock_create", A)).status, "done");
    assert.deepEqual([books.writes, session.forms.length], [["POST a", "PUT /Part/1"], 1]);
  }
});

Deno.test("an interrupted item does not go on after a day, or over another plan's change", async () => {
  const { now, advance } = clockAt("2026-12-01T10:00Z");
  const args = { ...A, shelf: "A", idempotencyKey: "k" };
  for (const meanwhile of ["day", "plan"]) {
    const books = stockBooks();
    await using session = await openStock(books, { now });
    breakOn(books, ({ method }) => method === "PUT", answering(429));
    await session.call("stock_create", args);
    books.heal();
    if (meanwhile === "day") advance(25 * HOUR);
    else await session.call("stock_update", { id: "1", price: 5 });
    const result = await session.call("stock_create", args);
    assert.equal(result.status, "partial");
    assert.deepEqual(books.parts.map(({ price }) => price), [meanwhile === "day" ? undefined : 5]);
  }
});

Deno.test("while sevDesk is down a batch stops early, and its rest is rechecked later", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const args = { names: [..."abcde"], shelf: "A" };
  breakOn(books, isPost, answering(500));
  const first = await session.call("stock_create", args);
  assert.deepEqual(statuses(first), [
    "unknown",
    "unknown",
    "unknown",
    "not_started",
    "not_started",
  ]);
  books.heal();
  books.parts.push({ id: "1", name: "no d" }, { id: "2", name: "price", price: 7 });
  const second = await session.call("stock_create", args);
  assert.deepEqual(statuses(second), ["unknown", "unknown", "unknown", "failed", "done"]);
  assert.match(session.forms[1].message, /\|e\|A\|7\.00/);
  assert.deepEqual(books.writes, ["POST e", "PUT /Part/3"]);
});

Deno.test("items run side by side unless they share a record, and report progress", async () => {
  for (const [shelf, expected] of [[undefined, 8], ["A", 1]]) {
    const books = stockBooks();
    let [inFlight, most, progress] = [0, 0, 0];
    breakOn(books, isPost, async (answer) => {
      most = Math.max(most, ++inFlight);
      await new Promise((resolve) => setTimeout(resolve, 5));
      inFlight--;
      return answer();
    });
    await using session = await openStock(books);
    const params = { name: "sevdesk_stock_create", arguments: { names: many(12), shelf } };
    await session.client.callTool(params, { onprogress: (told) => progress = told.progress });
    assert.deepEqual([most, progress], [expected, 24]);
    if (shelf) assert.deepEqual(books.parts.map(({ name }) => name), many(12));
  }
});

Deno.test("applying outlives the call, and one plan runs at a time across processes", async () => {
  await using state = await sharedState();
  const books = stockBooks();
  const held = holdOn(books, isPost);
  await using first = await openStock(books, { ...state, timing: { applyMs: 20 } });
  await using second = await openStock(books, { ...state, timing: { applyMs: 20 } });
  assert.equal((await first.call("stock_create", A)).status, "running");
  await held.reached;
  assert.equal((await second.call("stock_create", A)).status, "running");
  assert.equal((await second.call("stock_create", { names: ["b"] })).status, "running");
  assert.deepEqual(books.writes, []);
  held.release();
  await using third = await openStock(books, state);
  assert.equal((await third.call("stock_create", { names: ["b"] })).status, "done");
  assert.equal((await third.call("stock_create", A)).status, "done");
  assert.deepEqual(books.writes, ["POST a", "PUT /Part/1", "POST b", "PUT /Part/2"]);
  assert.deepEqual([first, second, third].map(({ forms }) => forms.length), [1, 1, 0]);
});

Deno.test("identical calls at once make one plan", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const results = await Promise.all([1, 2, 3].map(() => session.call("stock_create", A)));
  assert.deepEqual(results.map(({ items }) => items[0].id), ["1", "1", "1"]);
  assert.equal(books.parts.length, 1);
});

Deno.test("cancelling and closing let the running step finish, and start no other", async () => {
  for (const how of ["cancel", "close"]) {
    await using state = await sharedState();
    const books = stockBooks();
    const held = holdOn(books, isPost);
    const args = { names: ["a", "b"], shelf: "A" };
    await using session = await openStock(books, state);
    const cancel = new AbortController();
    const params = { name: "sevdesk_stock_create", arguments: args };
    const call = session.client.callTool(params, { signal: cancel.signal }).catch(() => {});
    await held.reached;
    const [run] = deskOf(session.runtime).runs.values();
    const ended = how === "close" ? session.runtime.close() : run.ended;
    if (how === "cancel") {
      cancel.abort();
      if (!run.stop.signal.aborted) await once(run.stop.signal, "abort");
    }
    await call;
    held.release();
    await ended;
    assert.deepEqual(books.writes, ["POST a"]);
    await using next = await openStock(books, state);
    assert.equal((await next.call("stock_create", args)).status, "done");
    assert.deepEqual([books.writes.length, next.forms], [4, []]);
  }
});

Deno.test("a journal never answers for another sevDesk account", async () => {
  await using state = await sharedState();
  const [ours, theirs] = [stockBooks(), Object.assign(stockBooks(), { account: "2" })];
  for (const books of [ours, theirs]) {
    await using session = await openStock(books, state);
    await session.call("stock_create", { ...A, idempotencyKey: "k" });
    assert.equal(books.parts.length, 1);
  }
});

Deno.test("200 wordy items are shortened to fit, before and after applying", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const args = { names: many(200).map((name) => name.padEnd(150, "x")), text: "y".repeat(1200) };
  for (const dryRun of [true, false]) {
    const { content, structuredContent } = await session.raw("stock_create", { ...args, dryRun });
    assert.equal(structuredContent.status, dryRun ? "dry_run" : "done");
    assert.equal(structuredContent.items.length, 200);
    assert.deepEqual(structuredContent.preview.totals, [{ amount: "2000.00", currency: "EUR" }]);
    assert.match(structuredContent.warnings.at(-1), /Shortened/);
    assert.ok(Math.max(content[0].text.length, JSON.stringify(structuredContent).length) <= 50_000);
  }
  assert.match(session.forms[0].message, /\n200\|part 199x/);
});

Deno.test("a write is not sent again when a kept-alive connection closes under it", async () => {
  const books = stockBooks();
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const answer = await books.fetch(`http://127.0.0.1${request.url}`, {
      method: request.method,
      body,
    });
    if (request.method === "POST") request.socket.destroy();
    else response.setHeader("content-type", "application/json").end(await answer.text());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { SEVDESK_BASE_URL: `http://127.0.0.1:${server.address().port}/api/v1` };
  try {
    await using session = await openStock({ fetch }, { env });
    assert.equal((await session.call("stock_create", A)).status, "unknown");
    assert.deepEqual(books.writes, ["POST a"]);
  } finally {
    server.close().closeAllConnections();
  }
});
