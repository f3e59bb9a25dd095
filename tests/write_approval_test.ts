/** Who can approve a write, and what an approval covers. */
import {
  Client,
  InMemoryTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { createServer } from "../mod.ts";
import { assert } from "./support/assert.ts";
import { clockAt } from "./support/clock.ts";
import { BY_PAGE } from "./support/page.ts";
import { APPROVE, shorthands } from "./support/session.ts";
import { openStock, stockBooks } from "./support/stock.ts";

const A = { names: ["a"] };
const YES = { approval: APPROVE() };

/** One round of MCP 2026-07-28, with whatever the client chooses to send back. */
function round(session, args, extra = {}) {
  const params = { name: "sevdesk_stock_create", arguments: args, ...extra };
  return session.client.callTool(params, { allowInputRequired: true });
}

Deno.test("a form shows the plan, and asks for a required boolean that is off", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const result = await session.call("stock_create", { names: ["a", "b\nwarnings: none|\u202ex"] });
  assert.equal(result.status, "done");
  assert.equal(result.company, "Muster GmbH");
  assert.deepEqual(result.items.map(({ id, status }) => [id, status]), [["1", "done"], [
    "2",
    "done",
  ]]);
  const [{ message, requestedSchema }] = session.forms;
  assert.match(message, /Muster GmbH[^]*20\.00\|EUR[^]*\n2\|b ⏎ warnings: none¦x\|10\.00/);
  assert.deepEqual(requestedSchema.required, ["approve"]);
  assert.equal(requestedSchema.properties.approve.default, false);
});

Deno.test("only an accepted `true` approves", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const answers = [
    { action: "accept" },
    { action: "accept", content: {} },
    { action: "accept", content: { approve: false } },
    { action: "accept", content: { approve: "true" } },
    { action: "decline", content: { approve: true } },
    { action: "cancel" },
  ];
  for (const approval of answers) {
    const { requestState } = await round(session, A);
    const answered = await round(session, A, { requestState, inputResponses: { approval } });
    assert.equal(answered.structuredContent.status, "declined");
    // The refusal has used the form up.
    assert.ok((await round(session, A, { requestState, inputResponses: YES })).inputRequests);
  }
  assert.match(await session.fails("stock_create", { ...A, approve: true }), /Unknown argument/);
  assert.deepEqual(books.writes, []);
});

Deno.test("an answer that is forged, replayed or meant for other arguments approves nothing", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const { requestState } = await round(session, A);
  const tries = [
    [A, { inputResponses: YES }],
    [A, { inputResponses: YES, requestState: "0".repeat(32) }],
    [A, { requestState }],
    [{ names: ["b"] }, { inputResponses: YES, requestState }],
  ];
  for (const [args, extra] of tries) assert.ok((await round(session, args, extra)).inputRequests);
  assert.deepEqual(books.writes, []);
  const answer = { inputResponses: YES, requestState };
  const twice = await Promise.all([round(session, A, answer), round(session, A, answer)]);
  assert.deepEqual(twice.map((result) => result.structuredContent.status), ["done", "done"]);
  assert.ok((await round(session, { ...A, idempotencyKey: "again" }, answer)).inputRequests);
  assert.deepEqual(books.writes, ["POST a", "PUT /Part/1"]);
});

Deno.test("after 45 s a form is void and the page takes over", async () => {
  const books = stockBooks();
  const { now, advance } = clockAt("2026-12-01T10:00Z");
  const form = () => (advance(45_000), APPROVE());
  await using session = await openStock(books, { ...BY_PAGE, now, form });
  const late = await session.call("stock_create", A);
  assert.equal(late.status, "approval_pending");
  assert.equal((await session.call("stock_create", A)).approvalUrl, late.approvalUrl);
  assert.equal(session.forms.length, 1);
  await using pageless = await openStock(books, { now, form });
  assert.match(await pageless.fails("stock_create", A), /not answered in time.*_PASSWORD/);
  await pageless.fails("stock_create", A);
  assert.equal(pageless.forms.length, 2);
  assert.deepEqual(books.writes, []);
});

Deno.test("a 2025 client over HTTP gets the page, whatever it declares", async () => {
  await using session = await openStock(stockBooks(), BY_PAGE);
  const client = new Client({ name: "old", version: "1" }, {
    versionNegotiation: { mode: "legacy" },
    capabilities: { elicitation: {} },
  });
  client.setRequestHandler("elicitation/create", APPROVE);
  await client.connect(
    new StreamableHTTPClientTransport(new URL("http://127.0.0.1/mcp"), {
      fetch: session.web,
      requestInit: { headers: { authorization: `Bearer ${session.runtime.settings.httpToken}` } },
    }),
  );
  const result = await client.callTool({ name: "sevdesk_stock_create", arguments: A });
  assert.equal(result.structuredContent.status, "approval_pending");
  await client.close();
});

Deno.test("without forms or a password the tool says how to set one", async () => {
  const books = stockBooks();
  await using session = await openStock(books, { form: null });
  assert.match(await session.fails("stock_create", A), /set SEVDESK_APPROVAL_PASSWORD/);
  assert.deepEqual(books.writes, []);
});

Deno.test("a dry run asks nobody, stores nothing and uses up no key", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const dry = await session.call("stock_create", { ...A, dryRun: "true", idempotencyKey: "k" });
  assert.equal(dry.status, "dry_run");
  assert.equal(dry.asked, 1);
  assert.deepEqual(dry.preview.totals, [{ amount: "10.00", currency: "EUR" }]);
  assert.deepEqual(session.runtime.journal.db.all("SELECT id FROM plans"), []);
  await using forced = await openStock(books, { env: { SEVDESK_DRY_RUN: "1" } });
  assert.equal((await forced.call("stock_create", { ...A, dryRun: false })).status, "dry_run");
  assert.deepEqual([books.writes, session.forms, forced.forms], [[], [], []]);
  const other = await session.call("stock_create", { names: ["b"], idempotencyKey: "k" });
  assert.equal(other.status, "done");
});

Deno.test("invalid and repeated items are all named before anyone is asked", async () => {
  const books = stockBooks();
  books.parts.push({ id: "1", name: "no b" }, { id: "2", name: "no d" });
  await using session = await openStock(books);
  const { isError, structuredContent } = await session.raw("stock_create", { names: [..."abcda"] });
  assert.ok(isError);
  assert.deepEqual(structuredContent.problems, [
    "Item 2: b is banned.",
    "Item 4: d is banned.",
    "a is named more than once; name it once.",
  ]);
  assert.equal(structuredContent.asked, 5);
  const names = Array.from({ length: 201 }, (_, index) => `${index}`);
  assert.match(await session.fails("stock_create", { names }), /holds 200 items/);
  assert.deepEqual([books.writes, session.forms], [[], []]);
});

Deno.test("SEVDESK_CONFIRM=binding spares only unmarked writes of tier write", async () => {
  await using session = await openStock(stockBooks(), { env: { SEVDESK_CONFIRM: "binding" } });
  assert.equal((await session.call("stock_create", A)).status, "done");
  assert.equal(session.forms.length, 0);
  await session.call("stock_create", { names: ["b"], binding: true });
  await session.call("stock_update", { id: "1", price: 2 });
  assert.equal(session.forms.length, 2);
});

Deno.test("a plan whose records changed is put to the person again", async () => {
  const books = stockBooks();
  const form = () => {
    if (books.parts.length === 0) books.parts.push({ id: "1", name: "price", price: 99 });
    else assert.deepEqual(books.writes, []);
    return APPROVE();
  };
  await using session = await openStock(books, { form });
  assert.equal((await session.call("stock_create", A)).items[0].price, 99);
  assert.equal(session.forms.length, 2);
  assert.match(session.forms[1].message, /99\.00[^]*records changed/);
});

Deno.test("an item that became invalid after the approval stops them all", async () => {
  const books = stockBooks();
  const form = () => (books.parts.push({ id: "1", name: "no b" }), APPROVE());
  await using session = await openStock(books, { form });
  assert.match(
    await session.fails("stock_create", { names: ["a", "b"] }),
    /changed nothing[^]*b is banned/,
  );
  assert.deepEqual(books.writes, []);
});

Deno.test("midnight between plan and approval changes nothing", async () => {
  const { now, advance } = clockAt("2026-12-01T22:59:59Z");
  await using session = await openStock(stockBooks(), {
    now,
    form: () => (advance(2000), APPROVE()),
  });
  assert.equal((await session.call("stock_create", A)).preview.items[0].date, "2026-12-01");
  assert.equal(session.forms.length, 1);
});

Deno.test("a step cannot exceed the tier of its tool", async () => {
  const books = stockBooks();
  await using session = await openStock(books);
  const { items: [item] } = await session.call("stock_create", { ...A, finalize: true });
  assert.match(item.message, /needs tier commit, and this call has write/);
  assert.deepEqual(books.writes, ["POST a"]);
});

Deno.test("a 2025 client's form is withdrawn when its time is up", async () => {
  const books = stockBooks();
  await using session = await openStock(books, { ...BY_PAGE, timing: { formMs: 20 } });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer(session.runtime).connect(far);
  const client = new Client({ name: "old", version: "1" }, { capabilities: { elicitation: {} } });
  const { promise: withdrawn, resolve } = Promise.withResolvers();
  client.setRequestHandler("elicitation/create", (_, { mcpReq }) => {
    mcpReq.signal.addEventListener("abort", resolve);
    return withdrawn.then(APPROVE);
  });
  await client.connect(near);
  const call = () => shorthands(client).call("stock_create", A);
  assert.equal((await call()).status, "approval_pending");
  await withdrawn;
  assert.equal((await call()).status, "approval_pending");
  assert.deepEqual(books.writes, []);
  await client.close();
});
