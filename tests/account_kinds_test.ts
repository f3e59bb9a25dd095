/** Every tool on other kinds of account and machine. A sample runs by default, all with `FUZZ=1`. */
import { fileURLToPath } from "node:url";
import { assert } from "./support/assert.ts";
import { createDemo } from "./support/demo.ts";
import { EXAMPLES, outcomeOf, prepare } from "./support/examples.ts";
import { sample } from "./support/property.ts";

const ACCOUNTS = {
  "bookkeeping 1.0": { system: "1.0" },
  "a migrated account": { system: "migrated" },
  "a small business": { smallBusiness: true },
  "an account that locks on finalizing": { lockOnFinalize: true },
  "an account with several users": { users: 3 },
};

/** The examples that always run, since these accounts change what they do. */
const PINNED = {
  "bookkeeping 1.0": [
    "vat_summarize #1",
    "ledger_summarize #2",
    "invoice_create #1",
    "voucher_book #1",
  ],
  "a small business": ["vat_summarize #1", "invoice_create #1"],
};
/** These turn days into instants or back. */
const PINNED_FOR_ZONES = [
  "receipt_parse #1",
  "vat_summarize #1",
  "ledger_summarize #1",
  "open_item_list #1",
  "open_item_list #2",
  "payment_book #2",
  "invoice_create #1",
  "export_create #1",
];

function examplesOf(labels = []) {
  return labels.map((label) =>
    EXAMPLES.find((example) => example.label === label) ?? assert.fail(`No example ${label}`)
  );
}

function assertWorked({ tier, label }, answer) {
  const said = `${label}: ${JSON.stringify(answer).slice(0, 600)}`;
  assert.ok(!answer.error && (tier === "read" || answer.status === "done"), said);
  assert.doesNotMatch(JSON.stringify(answer), /NaN|undefined|\[object/, said);
}

Object.entries(ACCOUNTS).forEach(([kind, account], index) => {
  Deno.test(`the tools work on ${kind}`, async () => {
    for (const example of sample(EXAMPLES, 12, index, examplesOf(PINNED[kind]))) {
      await using prepared = await prepare(example, account);
      const { answer } = await outcomeOf(prepared);
      if (account.lockOnFinalize && example.name === "document_reset") {
        assert.match(answer.error, /it is locked/);
      } else assertWorked(example, answer);
    }
  });
});

Deno.test("on an empty account the tools work, or name the record that is not there", async () => {
  for (const example of sample(EXAMPLES, 30)) {
    await using prepared = await prepare(example);
    const { answer, writes } = await outcomeOf(prepared, { sim: createDemo({ invoices: 0 }) });
    if (!answer.error) assertWorked(example, answer);
    else {
      assert.match(answer.error, /No [\w ]+ matches "|none is finalized/, example.label);
      assert.deepEqual(writes, []);
    }
  }
});

/** The zone belongs to the process, which other test files share. */
async function outcomesIn(TZ, labels) {
  const script = fileURLToPath(new URL("./support/print_outcomes.ts", import.meta.url));
  const rights = ["read", "write", "env", "sys", "net=127.0.0.1"].map((name) => `--allow-${name}`);
  const args = ["run", "--no-prompt", ...rights, script, ...labels];
  const signal = AbortSignal.timeout(120_000);
  const options = { args, env: { TZ }, stderr: "inherit", signal };
  const { success, stdout } = await new Deno.Command(Deno.execPath(), options).output();
  assert.ok(success, "A program that has closed its server ends by itself.");
  return JSON.parse(new TextDecoder().decode(stdout));
}

Deno.test(
  "answers and writes are the same in Berlin, in UTC and in Los Angeles",
  { ignore: Deno.build.os === "windows" },
  async () => {
    const labels = sample(EXAMPLES, 5, 0, examplesOf(PINNED_FOR_ZONES)).map(({ label }) => label);
    const berlin = await outcomesIn("Europe/Berlin", labels);
    assert.deepEqual([berlin.offset, Object.keys(berlin.outcomes)], [-60, labels]);
    for (const [zone, offset] of Object.entries({ "UTC": 0, "America/Los_Angeles": 480 })) {
      assert.deepEqual(await outcomesIn(zone, labels), { ...berlin, offset });
    }
  },
);
