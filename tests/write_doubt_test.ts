/** A second plan must not double a first, and a person must see all that they approve. */
import { assert } from "./support/assert.ts";
import { BY_PAGE, PASSWORD, personAt } from "./support/page.ts";
import { HOURS, openSales } from "./support/sales.ts";
import { breakOn, openStock, stockBooks } from "./support/stock.ts";

const BINDING = { env: { SEVDESK_CONFIRM: "binding" }, form: () => ({ action: "decline" }) };
const isPost = ({ method }) => method === "POST";
const lost = () => Promise.reject(new TypeError("connection reset"));

Deno.test("another spelling of a call does not draft an invoice twice unasked", async () => {
  await using books = await openSales(BINDING);
  const create = (args) => books.call("invoice_create", args);
  await create({ contact: "Nordlicht GmbH", positions: HOURS });
  const reordered = { dryRun: false, positions: HOURS, contact: "Nordlicht GmbH" };
  assert.equal((await create(reordered)).replayed, true);

  const byId = { contact: `id:${books.firm.id}`, positions: HOURS };
  assert.equal((await create(byId)).status, "declined");
  assert.match(books.forms[0].message, /The very same was done on 2026-12-15 10:00/);
  assert.equal(books.writes(), 1);
  assert.equal((await create({ ...byId, idempotencyKey: "second" })).status, "done");
  assert.deepEqual([books.writes(), books.forms.length], [2, 1]);
});

Deno.test("a request that a dead process left unanswered casts doubt on the next plan", async () => {
  const books = stockBooks();
  await using session = await openStock(books, BINDING);
  breakOn(books, isPost, lost);
  await session.call("stock_create", { names: ["a"] });
  books.heal();
  // As the journal stands when the process dies before the answer.
  session.runtime.journal.db.run("UPDATE items SET status = 'not_started'");
  session.runtime.journal.db.run("UPDATE plans SET state = 'approved'");
  assert.equal((await session.call("stock_create", { names: ["A"] })).status, "declined");
  assert.match(session.forms[0].message, /is unknown/);
});

Deno.test("an unknown outcome casts doubt on another tool's plan for the same record", async () => {
  const books = stockBooks();
  books.parts.push({ id: "1", name: "old", price: 1 });
  await using session = await openStock(books);
  breakOn(books, isPost, lost);
  await session.call("stock_create", { names: ["a"], shelf: "A" });
  await session.call("stock_update", { id: "1", price: 2 });
  assert.match(session.forms[1].message, /is unknown/);
});

Deno.test("a plan that waited beside one that ended unknown is asked about again", async () => {
  const books = stockBooks();
  await using session = await openStock(books, BY_PAGE);
  const person = personAt(session.web);
  const first = (await session.call("stock_create", { names: ["a"] })).approvalUrl;
  const second = (await session.call("stock_create", { names: ["A"] })).approvalUrl;
  breakOn(books, isPost, lost);
  await person.press(first);
  books.heal();
  assert.match(await person.press(second), /such a change on .* is unknown/);
  assert.deepEqual(books.writes, []);
  assert.match(await person.press(second), /Applied\./);

  const { html } = await person.send(first, undefined, { "accept-language": "de" });
  assert.match(html, /Diese Änderung kann erfolgt sein[^]*englisch[^]*lang="en">sevDesk did not/);
});

Deno.test("a form holds every detail, and a plan too long for one goes to the page", async () => {
  const books = stockBooks();
  const plan = (length) => ({ names: ["a", "b"], text: `${"x".repeat(length)} the end` });
  await using session = await openStock(books);
  await session.call("stock_create", plan(40_000));
  assert.equal(session.forms[0].message.match(/x the end/g).length, 2);
  assert.match(await session.fails("stock_create", plan(250_000)), /too long for a form/);
  assert.deepEqual([session.forms.length, books.parts.length], [1, 2]);

  await using paged = await openStock(books, { env: { SEVDESK_APPROVAL_PASSWORD: PASSWORD } });
  assert.equal((await paged.call("stock_create", plan(250_000))).status, "approval_pending");
  assert.deepEqual(paged.forms, []);
});

Deno.test("the page works out its total for the ticked rows, and approves nothing by that", async () => {
  const books = stockBooks();
  await using session = await openStock(books, BY_PAGE);
  const person = personAt(session.web);
  const { approvalUrl: url } = await session.call("stock_create", { names: ["a", "b", "c"] });
  const { headers } = await person.send(url, await person.fill(url, "recount", [1]));
  const { html } = await person.send(new URL(headers.get("location"), url).href);
  assert.match(html, /<strong>20\.00 EUR/);
  assert.deepEqual([...html.matchAll(/value="(\d)" checked/g)].map(([, row]) => row), ["0", "2"]);
  assert.deepEqual(books.writes, []);
});
