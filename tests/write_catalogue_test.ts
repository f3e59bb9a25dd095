/** What holds for every tool above tier `read`, on each of its examples. */
import { TIERS } from "../src/core/tiers.ts";
import { assert } from "./support/assert.ts";
import { HOUR } from "./support/clock.ts";
import { makeFolders } from "./support/folders.ts";
import { BY_PAGE, personAt } from "./support/page.ts";
import { countOf, EXAMPLES, prepare, shapeOf, surplus } from "./support/examples.ts";

/** A fresh copy of the books on which an example has prepared its call. */
async function openBooks({ name }, prepared) {
  const held = new AsyncDisposableStack();
  const output = name === "export_create" && held.use(await makeFolders()).path("out");
  const env = { SEVDESK_TIER: "external", ...output && { SEVDESK_OUTPUT_DIR: output } };
  const sim = prepared.copy();
  /** Another server on the same books and folders. */
  const open = async (options = {}) =>
    held.use(await prepared.open({ ...options, sim, env: { ...env, ...options.env } }));
  return {
    session: await open(),
    sim,
    args: prepared.args,
    open,
    state: () => [sim.snapshot(), output && [...Deno.readDirSync(output)].length],
    writes: () => sim.requests.filter(({ changed }) => changed).map(shapeOf),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

const DECLINING = { form: () => ({ action: "decline" }) };

/** Repeats the call. A person approves whatever comes up, except a second export, which is new. */
async function repeat(name, books, session) {
  if (name !== "export_create") return await session.raw(name, books.args);
  const env = { SEVDESK_STATE_DIR: session.runtime.settings.stateDir };
  const again = await books.open({ ...DECLINING, env });
  assert.equal((await again.call(name, books.args)).status, "declined");
}

async function changesNothingUnapproved({ name, tier }, books) {
  const { args, session } = books;
  const before = books.state();
  const below = await books.open({ env: { SEVDESK_TIER: TIERS[TIERS.indexOf(tier) - 1] } });
  const { tools } = await below.client.listTools();
  assert.ok(!tools.some((tool) => tool.name === `sevdesk_${name}`));
  await assert.rejects(below.raw(name, args), new RegExp(`SEVDESK_TIER=${tier}`));

  assert.equal((await session.call(name, { ...args, dryRun: true })).status, "dry_run");
  const declining = await books.open(DECLINING);
  assert.equal((await declining.call(name, args)).status, "declined");

  const slow = await books.open(BY_PAGE);
  const { approvalUrl } = await slow.call(name, args);
  slow.advance(HOUR);
  const person = personAt(slow.web);
  const form = await person.fill(approvalUrl, "approve");
  slow.advance(23 * HOUR);
  await person.send(approvalUrl, form);
  assert.match(await person.open(approvalUrl), /has expired/);
  slow.advance(-24 * HOUR);
  assert.deepEqual([books.state(), books.writes()], [before, []]);
}

/** Gives the writes of the call, made at the tool's own tier. */
async function applies({ name, tier }, books) {
  const before = books.state();
  const session = await books.open({ env: { SEVDESK_TIER: tier } });
  const result = await session.call(name, books.args);
  assert.equal(result.status, "done", JSON.stringify(result.items));
  assert.equal(session.forms.length, 1);
  assert.notDeepEqual(books.state(), before);
  const after = books.state();
  await repeat(name, books, session);
  assert.deepEqual(books.state(), after);
  return books.writes();
}

async function survives(example, prepared, writes, index, fault) {
  const { name } = example;
  await using books = await openBooks(example, prepared);
  const spoilt = writes[index];
  const nth = countOf(writes.slice(0, index + 1), spoilt);
  const injected = books.sim.inject({
    match: (request) => shapeOf(request) === spoilt,
    nth,
    fault,
  });
  const first = await books.session.call(name, books.args);
  const context = `${fault} on ${spoilt}`;
  assert.equal(injected.hits, 1, context);
  assert.match(first.status, /^(done|unknown)$/, `${context}: ${JSON.stringify(first.items)}`);
  if (first.status === "done") assert.deepEqual(books.writes().sort(), writes.toSorted(), context);
  const asked = books.session.forms.length;
  await repeat(name, books, books.session);
  // An upload is in no books until a voucher takes it, so a newly approved plan may upload again.
  const replanned = books.session.forms.length > asked;
  const sent = books.writes().filter((write) => !(replanned && write.includes("uploadTempFile")));
  assert.deepEqual(surplus(sent, writes), [], context);
}

for (const example of EXAMPLES.filter(({ tier }) => tier !== "read")) {
  Deno.test(`${example.label} writes only when approved, and only once`, async () => {
    await using prepared = await prepare(example);
    await using books = await openBooks(example, prepared);
    await changesNothingUnapproved(example, books);
    const writes = await applies(example, books);
    for (const index of writes.keys()) {
      await survives(example, prepared, writes, index, "drop_after");
      await survives(example, prepared, writes, index, "error_after");
    }
  });
}
