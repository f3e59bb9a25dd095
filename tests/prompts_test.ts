import { assert } from "./support/assert.ts";
import { openSession } from "./support/session.ts";

const open = (env) =>
  openSession({ fetch: () => assert.fail("no request"), now: () => Date.parse("2027-01-02"), env });
const namesIn = async ({ client }) => (await client.listPrompts()).prompts.map(({ name }) => name);

Deno.test("a prompt is offered only while its tools are on", async () => {
  await using reader = await open({});
  assert.deepEqual(await namesIn(reader), ["month_end_close", "vat_return"]);
  await assert.rejects(reader.client.getPrompt({ name: "dunning_run" }), /Unknown prompt/);
  await using banker = await open({ SEVDESK_TIER: "commit", SEVDESK_TOOLSETS: "banking,invoices" });
  assert.deepEqual(await namesIn(banker), ["reconcile_bank"]);
  await using everything = await open({ SEVDESK_TIER: "external" });
  assert.equal((await namesIn(everything)).length, 5);
});

Deno.test("prompt arguments have defaults, are checked, and complete", async () => {
  await using session = await open({});
  const textFor = async (args) =>
    (await session.client.getPrompt({ name: "vat_return", arguments: args })).messages[0].content
      .text;
  assert.match(await textFor({}), /for 2026-10-01\.\.2026-12-31\./);
  assert.match(await textFor({ period: "07/2026" }), /for 2026-07-01\.\.2026-07-31\./);
  await assert.rejects(textFor({ period: "soon" }), /2026-Q3/);
  await assert.rejects(textFor({ quarter: "2026-Q3" }), /only the argument "period"/);
  const { completion } = await session.client.complete({
    ref: { type: "ref/prompt", name: "vat_return" },
    argument: { name: "period", value: "2026-q" },
  });
  assert.deepEqual(completion.values, ["2026-Q4", "2026-Q3", "2026-Q2", "2026-Q1"]);
});
