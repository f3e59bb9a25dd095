/** Every tool on a sevDesk that gives less. A sample runs by default, and all with `FUZZ=1`. */
import { assert } from "./support/assert.ts";
import { EXAMPLES, outcomeOf, prepare } from "./support/examples.ts";
import { sample } from "./support/property.ts";
import { habitsFor, withHabit } from "./support/sparse.ts";

/** Where a habit takes away what an answer shows: the fields that may then differ. */
const LOSSES = [
  [/TagRelation/, /document_get/, ["tags"]],
  [/Category/, /contact_list/, ["category"]],
  [/Category/, /export_create/, ["bytes"]],
  [/VatReport/, /vat_summarize/, ["filed", "warnings"]],
  [/CostCentre/, /ledger_summarize|document_get/, ["key", "costCentre"]],
  [/PaymentMethod/, /invoice_cancel/, ["paymentMethod"]],
  [/fewest/, /reference_lookup/, ["alias"]],
  [/embeds/, /invoice_schedule/, ["state"]],
];

/** Pairs whose missing data is the very subject of the call. */
const SUBJECTS = [[/TagRelation/, /document_update/], [/fewest/, /invoice_cancel/], [
  /./,
  /api_get/,
]];

const pairOf = (habit, name) => ([habits, names]) => habits.test(habit) && names.test(name);

function seen({ answer, writes }, lost) {
  const kept = JSON.stringify(answer, (key, value) => lost.includes(key) ? undefined : value);
  return { answer: JSON.parse(kept), writes };
}

async function assertSame({ name, label }, prepared, full, habit) {
  const sim = withHabit(prepared.copy(), habit);
  const sparse = await outcomeOf(prepared, { sim, contract: false });
  if (SUBJECTS.some(pairOf(habit, name))) {
    const { error } = sparse.answer;
    return assert.ok(!error || /GET \/TagRelation/.test(error), `${label}, ${habit}: ${error}`);
  }
  const lost = LOSSES.filter(pairOf(habit, name)).flatMap(([, , fields]) => fields);
  assert.deepEqual({ habit, ...seen(sparse, lost) }, { habit, ...seen(full, lost) });
}

/** Each of these once failed, or went wrong in silence. */
const ALWAYS = {
  "contact_list #2": ["no Category"],
  "contact_create #1": ["empty Category", "no CommunicationWayKey"],
  "document_get #1": ["no TagRelation"],
  "open_item_list #1": ["no embeds"],
  "document_send #1": ["empty CommunicationWayKey"],
};

EXAMPLES.forEach((example, index) => {
  Deno.test(`${example.label} needs no more than sevDesk is known to give`, async () => {
    await using prepared = await prepare(example);
    const full = await outcomeOf(prepared, { contract: false });
    const habits = [...sample(habitsFor(full.requests), 1, index), ...ALWAYS[example.label] ?? []];
    for (const habit of new Set(habits)) await assertSame(example, prepared, full, habit);
  });
});

Deno.test("a template whose state sevDesk does not tell is not made to catch up", async () => {
  await using prepared = await prepare(EXAMPLES.find(({ name }) => name === "invoice_schedule"));
  await using trial = await prepared.open({ sim: withHabit(prepared.copy(), "no embeds") });
  trial.advance(90 * 86_400_000);
  const args = { templates: prepared.args.templates, repeat: "weekly" };
  assert.match(await trial.fails("invoice_schedule", args), /each missed period/);
});
