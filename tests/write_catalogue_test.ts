/**
 * What holds for every tool above tier `read`. Each file in `support/examples/` exports `examples`:
 * by tool, a function (or a list of them) that prepares the books and gives one call's arguments.
 */
import { TIERS } from "../src/core/tiers.ts";
import { routeOf } from "../src/demo/api/router.ts";
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { assert } from "./support/assert.ts";
import { HOUR } from "./support/clock.ts";
import { openDemo } from "./support/demo.ts";
import { makeFolders } from "./support/folders.ts";
import { BY_PAGE, personAt } from "./support/page.ts";

const EXAMPLES = {};
const folder = new URL("./support/examples/", import.meta.url);
for (const { name } of Deno.readDirSync(folder)) {
  Object.assign(EXAMPLES, (await import(new URL(name, folder).href)).examples);
}

const TOOLS = TOOL_INDEX.filter(({ tier }) => tier !== "read")
  .map(({ tier, definition }) => ({ tier, name: definition.name.replace("sevdesk_", "") }));

/** Fresh books on which `example` has prepared its call. */
async function prepare(example) {
  const held = new AsyncDisposableStack();
  const folders = held.use(await makeFolders());
  const env = { SEVDESK_TIER: "external", ...folders.env };
  const session = held.use(await openDemo({ env }));
  const { sim, call } = session;
  const args = await example({ call, sim, inputDir: env.SEVDESK_INPUT_DIR });
  sim.requests.length = 0;
  return {
    session,
    sim,
    args,
    /** Another server on the same books and folders. */
    open: async (options) =>
      held.use(await openDemo({ ...options, sim, env: { ...env, ...options.env } })),
    state: () => [sim.snapshot(), [...Deno.readDirSync(env.SEVDESK_OUTPUT_DIR)].length],
    writes: () => sim.requests.filter(({ changed }) => changed).map(shapeOf),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

/** With the query, since that decides whether some GETs write. */
function shapeOf(request) {
  return `${routeOf(request)} ${JSON.stringify(request.query)}`;
}

const countOf = (list, wanted) => list.filter((entry) => entry === wanted).length;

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

async function survives({ name }, example, writes, index, fault) {
  await using books = await prepare(example);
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
  const doubled = sent.filter((write) => countOf(sent, write) > countOf(writes, write));
  assert.deepEqual(doubled, [], context);
}

Deno.test("every write tool has an example", () => {
  assert.deepEqual(Object.keys(EXAMPLES).sort(), TOOLS.map(({ name }) => name).sort());
});

for (const tool of TOOLS) {
  [EXAMPLES[tool.name] ?? []].flat().forEach((example, variant) => {
    Deno.test(`${tool.name} #${variant + 1} writes only when approved, and only once`, async () => {
      await using books = await prepare(example);
      await changesNothingUnapproved(tool, books);
      const writes = await applies(tool, books);
      for (const index of writes.keys()) {
        await survives(tool, example, writes, index, "drop_after");
        await survives(tool, example, writes, index, "error_after");
      }
    });
  });
}
