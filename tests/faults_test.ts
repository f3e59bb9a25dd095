/**
 * Every tool, with each fault on each of its requests: the answer is the fault-free one or says
 * what went wrong, and nothing is written twice. A sample runs by default, always with a
 * connection that drops after a write, and all with `FUZZ=1`.
 */
import { isDeepStrictEqual } from "node:util";
import { assert } from "./support/assert.ts";
import { addTransfers, BACKLOGS } from "./support/backlog.ts";
import {
  answerOf,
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

const Q3 = { period: "2026-Q3" };
const BY_ACCOUNT = { ...Q3, side: "expenses", groupBy: "account" };
/**
 * By family: the tool, its arguments, the backlog that makes a list long, and that list. `rows`
 * must overflow its first page. The first of each family always runs.
 */
const PAGED_CALLS = {
  list: [
    ["invoice_list", { overdue: true }, "invoices", "/Invoice"],
    ["credit_note_list", { status: "open" }, "credit notes", "/CreditNote"],
    ["order_list", { status: "sent" }, "orders", "/Order"],
    ["voucher_list", { status: "open" }, "vouchers", "/Voucher"],
    ["transaction_list", { status: "open" }, "bank lines", "/CheckAccountTransaction"],
    ["contact_list", {}, "contacts", "/Contact"],
    ["part_list", {}, "parts", "/Part"],
  ],
  report: [
    ["open_item_list", {}, "invoices", "/Invoice"],
    ["open_item_list", { side: "payables", asOf: "2026-09-30" }, "vouchers", "/Voucher"],
    ["ledger_summarize", BY_ACCOUNT, "vouchers", "/VoucherPos"],
    ["vat_summarize", Q3, "vouchers", "/VoucherPos"],
    ["vat_summarize", Q3, "vouchers", "/Voucher", { rows: 1100 }],
    ["vat_summarize", Q3, "invoices", "/Invoice", { rows: 1100 }],
    ["profit_summarize", { period: "2026" }, "paid invoices", "/CheckAccountTransactionLog", {
      rows: 1100,
    }],
  ],
  matching: [
    ["transaction_match", {}, "bank lines", "/CheckAccountTransaction"],
    ["transaction_match", {}, "invoices", "/Invoice", { setUp: addTransfers }],
  ],
  forecast: [
    ["cash_forecast", { weeks: 13 }, "vouchers", "/Voucher"],
    ["cash_forecast", {}, "invoices", "/Invoice"],
  ],
  audit: [
    ["books_audit", Q3, "bank lines", "/CheckAccountTransaction"],
    ["books_audit", Q3, "vouchers", "/Voucher"],
    ["books_audit", Q3, "invoice drafts", "/Invoice"],
  ],
  export: [
    ["export_create", { type: "invoices" }, "invoices", "/Invoice"],
    ["export_create", { ...Q3, type: "vouchers" }, "vouchers", "/Voucher"],
    ["export_create", { type: "transactions" }, "bank lines", "/CheckAccountTransaction"],
    ["export_create", { type: "contacts" }, "contacts", "/Contact"],
    ["export_create", { type: "receivables" }, "invoices", "/Invoice"],
  ],
};

const CHANGES = {
  "a row comes": (backlog, sim, rows) => backlog.add(sim, rows),
  "the newest row goes": (backlog, sim) => backlog.remove(sim, 1),
  "the oldest row goes": (backlog, sim, rows) => backlog.remove(sim, rows),
};

/** The whole result, with an export's file, and the pages of `path` that it was made from. */
async function readPaged(prepared, [name, args, , path], sim) {
  const pages = [];
  const fetch = async (url, init) => {
    const response = await sim.fetch(url, init);
    const { pathname, searchParams } = new URL(url);
    const { limit, offset, ...filters } = Object.fromEntries(searchParams);
    if (pathname.endsWith(path) && limit > 1) {
      const { total } = await response.clone().json();
      pages.push({ list: JSON.stringify(filters), offset, total });
    }
    return response;
  };
  await using trial = await prepared.open({ sim: { ...sim, fetch }, contract: false });
  const result = await trial.raw(name, args);
  const answer = answerOf(result);
  return { pages, result: { answer, file: result.content[1]?.resource?.blob } };
}

/** Whether sevDesk counted a list differently on a further page than on its first. */
function changedMidway(pages) {
  return [...Map.groupBy(pages, ({ list }) => list).values()].some((ofList) => {
    const first = ofList.find(({ offset }) => !offset);
    return ofList.some(({ offset, total }) => offset && total !== first.total);
  });
}

/** `change` falls just before the `nth` further page. */
async function survivesChange({ call, rows, nth, change }) {
  const [name, args, sort, path, { setUp } = {}] = call;
  const context = `${name} on ${rows} ${sort}, ${change} before further page ${nth} of ${path}`;
  const backlog = BACKLOGS[sort];
  await using prepared = await prepare({
    ...TOOLS.find((tool) => tool.name === name),
    setUp({ sim }) {
      for (let index = 0; index < rows; index++) backlog.add(sim, index);
      setUp?.(sim, rows);
      return args;
    },
  });
  const read = (sim) => readPaged(prepared, call, sim);
  const [untouched, changed, changing] = [prepared.copy(), prepared.copy(), prepared.copy()];
  CHANGES[change](backlog, changed, rows);
  changing.inject({
    match: (request) => request.path === path && "offset" in request.query,
    nth,
    before: () => CHANGES[change](backlog, changing, rows),
  });
  const [before, after, during] = [
    await read(untouched),
    await read(changed),
    await read(changing),
  ];
  assert.ok(changedMidway(during.pages), `${context}: it did not fall between pages`);
  assert.ok(!isDeepStrictEqual(before.result, after.result), `${context}: it changes nothing`);
  // Only here can a document go between the read of its header and that of its positions.
  const isTold = path === "/VoucherPos" && /deleted meanwhile/.test(during.result.answer.error);
  assert.ok(
    isTold || [before, after].some(({ result }) => isDeepStrictEqual(during.result, result)),
    `${context}: ${JSON.stringify(during.result.answer).slice(0, 600)}`,
  );
}

for (const [family, calls] of Object.entries(PAGED_CALLS)) {
  Deno.test(`a row that comes or goes between pages leaves the ${family} of before or after`, async () => {
    const cases = calls.flatMap((call) => {
      const rows = call[4]?.rows ?? 400;
      // A page holds 1,000 rows, so the longer list has at least two further pages.
      return [{ rows, nth: 1 }, { rows: rows + 1000, nth: 2 }].flatMap((moment) =>
        Object.keys(CHANGES).map((change) => ({ call, ...moment, change }))
      );
    });
    for (const trial of sample(cases, 0, family, cases.slice(0, 2))) await survivesChange(trial);
  });
}
