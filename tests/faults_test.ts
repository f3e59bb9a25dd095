/**
 * Every tool, with each fault on each of its requests: the answer is the fault-free one or says
 * what went wrong, and nothing is written twice. A sample runs by default, always with a
 * connection that drops after a write, and all with `FUZZ=1`.
 */
import { isDeepStrictEqual } from "node:util";
import { assert } from "./support/assert.ts";
import {
  BY_TOOL,
  countOf,
  EXAMPLES,
  outcomeOf,
  prepare,
  shapeOf,
  surplus,
  TOOLS,
} from "./support/examples.ts";
import { sample } from "./support/property.ts";

const ALWAYS = { count: Infinity };
const FAULTS = [
  { fault: "rate_limit" },
  { fault: "rate_limit", retryAfter: 0.002 },
  { fault: "rate_limit", retryAfter: 600 },
  { fault: "error_before" },
  { fault: "error_before", ...ALWAYS },
  { fault: "html_502" },
  { fault: "html_200" },
  { fault: "hang_after", timing: { requestMs: 150 } },
  { fault: "cut_body" },
  { fault: "drop_after" },
  { fault: "short_page" },
  { fault: "refusal", ...ALWAYS },
];

/** Only a list can come short, and api_get hands on its page as it came, beside the total. */
function faultsFor({ name }, { shape }) {
  const isList = shape.includes("countAll") && name !== "api_get";
  return FAULTS.filter(({ fault }) => isList || fault !== "short_page");
}

const warningsOf = (answer) => JSON.stringify(answer).match(/"warnings":\[".*?"\]/g) ?? [];

/** Whether an answer that differs from the fault-free one owns up to it. */
function admits(answer, expected) {
  if (answer.error) return /sevDesk|Stopped after/.test(answer.error);
  if (expected.status === "done" && answer.status !== "done") {
    return answer.status === "running" || answer.items.some(({ message }) => message);
  }
  return !isDeepStrictEqual(warningsOf(answer), warningsOf(expected));
}

function assertHonest(answer, expected, context) {
  const said = `${context}: ${JSON.stringify(answer).slice(0, 600)}`;
  assert.doesNotMatch(JSON.stringify(answer), /Internal error/, said);
  if (!admits(answer, expected)) assert.deepEqual(answer, expected, said);
}

/** Each request of a run, as something that `inject` can aim at. */
function targetsOf(requests) {
  const shapes = requests.map(shapeOf);
  return shapes.map((shape, index) => ({
    shape,
    match: (request) => shapeOf(request) === shape,
    nth: countOf(shapes.slice(0, index + 1), shape),
    isWrite: requests[index].changed,
  }));
}

async function survives(example, prepared, clean, target, { timing, ...fault }) {
  const context = `${example.label}, ${JSON.stringify(fault)} on ${target.shape} (${target.nth})`;
  await using trial = await prepared.open({ timing, contract: false });
  const injected = trial.sim.inject({ ...target, ...fault });
  assertHonest(await trial.answer(), clean.answer, context);
  // On a busy machine the short time limit can end the call at an earlier request.
  assert.ok(injected.hits > 0 || timing, `${context} was never hit`);
  injected.remove();
  // sevDesk refuses some writes the second time, so the books alone would not show a repetition.
  if (target.isWrite && fault.fault === "drop_after") {
    const sent = ({ requests }) => countOf(requests.map(shapeOf), target.shape);
    assert.ok(sent(trial.sim) <= sent(clean), `${context} was sent again`);
  }
  // A second export is a new one, and a long pause would only refuse the call again.
  if (example.name !== "export_create" && !(fault.retryAfter > 1)) {
    const again = await trial.answer();
    const isSame = example.tier === "read" && !timing;
    if (isSame) assert.deepEqual(again, clean.answer, `after ${context}`);
  }
  const allowed = clean.requests.filter(({ changed }) => changed).map(shapeOf);
  // An upload is in no books until a voucher takes it, so a newly approved plan may upload again.
  const sent = trial.writes().map(shapeOf)
    .filter((write) => trial.forms.length < 2 || !write.includes("uploadTempFile"));
  assert.deepEqual(surplus(sent, allowed), [], context);
}

/**
 * The request is held until the call has answered, so only the call's own limit can end it, unless
 * it was an early read that the answer did not need.
 */
async function answersInTime(example, prepared, clean, target) {
  await using trial = await prepared.open({ timing: { callMs: 60 }, contract: false });
  const answered = Promise.withResolvers();
  trial.sim.inject({ ...target, before: () => answered.promise });
  const answer = await trial.answer().finally(answered.resolve);
  const context = `${example.label}, silence on ${target.shape} (${target.nth})`;
  assertHonest(answer, clean.answer, context);
}

Deno.test("every tool has an example", () => {
  assert.deepEqual(Object.keys(BY_TOOL).sort(), TOOLS.map(({ name }) => name).sort());
});

EXAMPLES.forEach((example, index) => {
  Deno.test(`${example.label} is right or says why not, whichever request fails`, async () => {
    await using prepared = await prepare(example);
    const clean = await outcomeOf(prepared);
    assert.equal(clean.answer.error, undefined);
    const targets = targetsOf(clean.requests);
    const cases = targets.flatMap((target) => [
      ...faultsFor(example, target).map((fault) => ({ trial: survives, target, fault })),
      { trial: answersInTime, target },
    ]);
    const write = targets.find(({ isWrite, shape }) => isWrite && !shape.includes("uploadTemp"));
    const drops = cases.filter(({ target, fault }) =>
      target === write && fault?.fault === "drop_after"
    );
    // Further examples of a tool may only write a file.
    if (example.tier !== "read" && example.label.endsWith("#1")) assert.equal(drops.length, 1);
    for (const { trial, target, fault } of sample(cases, 2, index, drops)) {
      await trial(example, prepared, clean, target, fault);
    }
  });
});

Deno.test("a plan that cannot be checked again says why, and is finished by the next call", async () => {
  await using prepared = await prepare(EXAMPLES.find(({ name }) => name === "part_update"));
  await using trial = await prepared.open();
  const outage = trial.sim.inject({
    match: () => trial.forms.length > 0,
    fault: "html_502",
    ...ALWAYS,
  });
  assert.match((await trial.answer()).error, /changed nothing.*HTTP 502/s);
  outage.remove();
  assert.equal((await trial.answer()).status, "done");
});

const isOpen = ({ status, paid, type }) =>
  status === (type === "RE" ? 200 : 100) && !paid && /RE|VOU/.test(type);
const latest = (rows) => rows.findLast(isOpen);
const added = { date: "2026-09-15", positions: [{ price: 123_45 }] };
const CHANGES = [
  ({ office, ledger }) => office.addInvoice({ ...added, contact: ledger.contacts[0] }),
  ({ office }) => office.addVoucher({ ...added, supplierName: "Neu GmbH" }),
  ({ office, ledger }) => office.delete(latest(ledger.documents.invoice)),
  ({ office, ledger }) => office.delete(latest(ledger.documents.voucher)),
];

/** What money adds up to in an answer. Counts and lists may stem from either side of a change. */
const totalsOf = ({ totals, accrual, profit, error }) =>
  JSON.stringify({ totals, accrual, profit, error });

Deno.test("a row that comes or goes during a report leaves the totals of before or after", async () => {
  const reports = EXAMPLES.filter(({ name }) => /_summarize|open_item/.test(name));
  const cases = reports.flatMap((example) => CHANGES.map((change) => ({ example, change })));
  for (const { example, change } of sample(cases, 4)) {
    await using prepared = await prepare(example, { invoices: 200 });
    const changed = prepared.copy();
    change(changed);
    const before = await outcomeOf(prepared);
    const allowed = [before, await outcomeOf(prepared, { sim: changed })].map(({ answer }) =>
      totalsOf(answer)
    );
    const documents = targetsOf(before.requests).filter(({ shape }) =>
      /Invoice|Voucher/.test(shape)
    );
    for (const target of sample(documents, 2)) {
      const sim = prepared.copy();
      sim.inject({ ...target, before: () => change(sim) });
      const { answer } = await outcomeOf(prepared, { sim });
      const context = `${example.label}, ${change} before ${target.shape}: ${totalsOf(answer)}`;
      assert.ok(allowed.includes(totalsOf(answer)) || /Try again/.test(answer.error), context);
    }
  }
});
