/** The approval page, request by request. */
import { readSettings } from "../mod.ts";
import { hashPassword } from "../src/core/password.ts";
import { deskOf } from "../src/server/writes/desk.ts";
import { assert } from "./support/assert.ts";
import { clockAt, HOUR } from "./support/clock.ts";
import { BY_PAGE, PASSWORD, personAt } from "./support/page.ts";
import { breakOn, holdOn, openStock, sharedState, stockBooks } from "./support/stock.ts";

const ARGS = { names: ["Schraube", "Mutter"] };

async function pending(books, { env, ...options } = {}, args = ARGS) {
  const session = await openStock(books, {
    ...BY_PAGE,
    ...options,
    env: { ...BY_PAGE.env, ...env },
  });
  const poll = () => session.call("stock_create", args);
  const { status, approvalUrl } = await poll();
  assert.equal(status, "approval_pending");
  return Object.assign(session, { poll, url: approvalUrl, person: personAt(session.web) });
}

Deno.test("approving applies the ticked rows once, and the next call reports them", async () => {
  const books = stockBooks();
  await using session = await pending(books);
  const { poll, url, person } = session;
  assert.equal((await poll()).approvalUrl, url);
  const form = await person.fill(url, "approve", [0]);
  await Promise.all([person.send(url, form), person.send(url, form)]);
  await person.send(url, [...form, ["row", "0"]]);
  assert.deepEqual(books.writes, ["POST Mutter", "PUT /Part/1"]);
  assert.match(await person.open(url), /Left out[^]*Schraube[^]*Done[^]*Mutter/);
  const { status, items, replayed, preview } = await poll();
  assert.deepEqual([status, ...items.map((item) => item.status)], ["partial", "skipped", "done"]);
  assert.deepEqual([replayed, preview.totals[0].amount], [undefined, "10.00"]);
  assert.ok((await poll()).replayed);
});

Deno.test("the link alone, a bearer secret or a forged form shows and approves nothing", async () => {
  const books = stockBooks();
  await using session = await pending(books);
  const { url, person } = session;
  const form = await person.fill(url, "approve");
  const stranger = personAt(session.web);
  const authorization = `Bearer ${session.runtime.settings.httpToken}`;
  for (const fields of [undefined, form]) {
    const { html } = await stranger.send(url, fields, { authorization });
    assert.match(html, /type="password"/);
    assert.doesNotMatch(html, /Schraube|Muster/);
  }
  const refused = [
    person.send(url, form.filter(([name]) => name !== "csrf")),
    person.send(url, form, { origin: "http://127.0.0.1:8080" }),
    person.send(url, form, { origin: "https://evil.example" }),
    person.send(url, form, { origin: "null" }),
    person.send(url.replace("127.0.0.1", "evil.example"), form),
  ];
  for (const { status } of await Promise.all(refused)) assert.equal(status, 403);
  assert.equal((await person.send(`${url}?${new URLSearchParams(form)}`)).status, 200);
  assert.equal((await person.send(url, [...form, ["x", "y".repeat(70_000)]])).status, 413);
  assert.equal((await person.send(url.slice(0, -1))).status, 404);
  const { cookie } = person;
  await person.press(url, "signOut");
  assert.match((await person.send(url, form, { cookie })).html, /type="password"/);
  assert.deepEqual(books.writes, []);
});

Deno.test("a declined plan is reported once, and an expired one cannot be approved", async () => {
  const books = stockBooks();
  const { now, advance } = clockAt("2026-12-01T10:00Z");
  await using session = await pending(books, { now });
  const { poll, url, person } = session;
  assert.match(await person.press(url, "decline"), /Declined/);
  assert.equal((await poll()).status, "declined");
  const { approvalUrl } = await poll();
  advance(23 * HOUR);
  const late = personAt(session.web);
  const form = await late.fill(approvalUrl, "approve");
  advance(HOUR);
  await late.send(approvalUrl, form);
  assert.match(await late.open(approvalUrl), /has expired/);
  assert.match((await person.send(approvalUrl)).html, /type="password"/);
  assert.notEqual((await poll()).approvalUrl, approvalUrl);
  assert.deepEqual(books.writes, []);
});

Deno.test("a changed plan is shown again, and the old form does not approve it", async () => {
  const books = stockBooks();
  await using session = await pending(books);
  const { url, person } = session;
  const form = await person.fill(url, "approve");
  books.parts.push({ id: "1", name: "price", price: 1234 });
  await person.send(url, form);
  await person.send(url, form);
  assert.deepEqual(books.writes, []);
  assert.match(await person.open(url), /2,468\.00 EUR[^]*records changed/);
  assert.match(await person.press(url), /Applied/);
  assert.equal(books.parts[1].price, 1234);
});

Deno.test("five wrong passwords lock the page for a while, even across a restart", async () => {
  await using state = await sharedState();
  const { now, advance } = clockAt("2026-12-01T10:00Z");
  await using first = await pending(stockBooks(), { ...state, now });
  const guesses = [..."123456"].map((password) => first.person.send(first.url, { password }));
  const answers = (await Promise.all(guesses)).map(({ status }) => status);
  assert.deepEqual(answers.sort(), [403, 403, 403, 403, 403, 429]);
  await using second = await pending(stockBooks(), { ...state, now });
  assert.equal((await second.person.send(second.url, { password: PASSWORD })).status, 429);
  advance(HOUR / 4);
  assert.match(await second.person.open(second.url), /Schraube/);
});

Deno.test("plan and sign-in outlast a restart, but not a new password, tier or account", async () => {
  await using state = await sharedState();
  const books = stockBooks();
  await using before = await pending(books, state);
  const { url, person } = before;
  const form = await person.fill(url, "approve");
  const restarted = async (books, env) => {
    await using session = await openStock(books, { env: { ...BY_PAGE.env, ...state.env, ...env } });
    person.web = session.web;
    return await person.send(url, form);
  };
  assert.match((await restarted(books, { SEVDESK_APPROVAL_PASSWORD: "new" })).html, /"password"/);
  assert.equal((await restarted(books, { SEVDESK_TIER: "read" })).status, 404);
  assert.equal((await restarted(books, { SEVDESK_DRY_RUN: "1" })).status, 404);
  books.account = "2";
  assert.match((await restarted(books)).html, /another sevDesk account/);
  assert.deepEqual(books.writes, []);
  books.account = "1";
  await restarted(books);
  assert.equal(books.parts.length, 2);
});

Deno.test("the password file holds a hash, and nothing else is accepted in it", async () => {
  await using state = await sharedState();
  const file = `${state.env.SEVDESK_STATE_DIR}/password`;
  const env = { SEVDESK_APPROVAL_PASSWORD: "", SEVDESK_APPROVAL_PASSWORD_FILE: file };
  await Deno.writeTextFile(file, PASSWORD);
  assert.throws(() => readSettings(env), /must hold the password's hash/);
  const hash = await hashPassword(PASSWORD.normalize("NFD"));
  await Deno.writeTextFile(file, `${hash}\r\n`);
  await using session = await pending(stockBooks(), { env });
  assert.equal((await session.person.send(session.url, { password: hash })).status, 403);
  assert.match(await session.person.open(session.url), /Schraube/);
});

Deno.test("the page follows a long run, and continues an interrupted one", async () => {
  const books = stockBooks();
  await using session = await pending(books, { timing: { applyMs: 10 } });
  const { url, person } = session;
  const held = holdOn(books, ({ method }) => method === "POST");
  assert.match(await person.press(url, "approve", [1]), /http-equiv="refresh"[^]*being applied/);
  await held.reached;
  breakOn(books, ({ method }) => method === "PUT", () => Response.json({}, { status: 429 }));
  const settled = async () => {
    await Promise.all(deskOf(session.runtime).runs.values().map(({ ended }) => ended));
    return person.open(url);
  };
  held.release();
  assert.match(await settled(), /not finished[^]*Unfinished/);
  books.heal();
  await person.press(url, "resume");
  assert.match(await settled(), /Applied/);
  assert.deepEqual(books.writes, ["POST Schraube", "PUT /Part/1"]);
});
