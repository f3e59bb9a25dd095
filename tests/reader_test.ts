/** The reader behind the reports: what it costs, what it keeps, and how it meets faults. */
import { assert } from "./support/assert.ts";
import { createDemo, openDemo } from "./support/demo.ts";
import { booked, cents, openBooks, sum } from "./support/figures.ts";
import { openModelled } from "./support/modelled.ts";
import { assertShort } from "./support/short_report.ts";

const REVENUE = ["ledger_summarize", { period: "2026" }];
const VAT = ["vat_summarize", { period: "2026-Q3" }];

const ofYear = ({ date }) => date?.startsWith("2026");
const revenueOf = (ledger) =>
  sum(
    booked(ledger).filter(ofYear),
    (row) => row.side === "revenue" && ![15, 22].includes(row.taxRule) ? row.sign * row.net : 0,
  );
const rowsRead = (sim) => sum(sim.requests.splice(0), (request) => request.rows);

Deno.test("what the usual questions cost, the first time and again", async () => {
  await using demo = await openModelled({ invoices: 1500 });
  const limits = [
    [REVENUE, { requests: 8, rounds: 1, ms: 125 }, { requests: 8, rounds: 1, rows: 150 }],
    [["open_item_list", {}], { requests: 8, rounds: 1, ms: 110 }, { requests: 8, rounds: 1 }],
    [["open_item_list", { side: "payables" }], { requests: 7, rounds: 1 }],
    [["ledger_summarize", { side: "expenses" }], { requests: 8, rounds: 1, ms: 115 }],
    [VAT, { requests: 26, ms: 600 }, { requests: 21, rows: 1700, ms: 500 }],
    [["ledger_summarize", { groupBy: "part" }], { requests: 11 }],
    [["ledger_summarize", { side: "expenses", groupBy: "account" }], { requests: 18 }, {
      requests: 10,
    }],
    [["profit_summarize", {}], { requests: 36 }],
  ];
  for (const [call, ...times] of limits) {
    for (const most of times) {
      const cost = await demo.cost(...call);
      for (const key in most) {
        assert.ok(cost[key] <= most[key], `${JSON.stringify(call)}: ${key} ${cost[key]}`);
      }
    }
  }
  assert.equal(demo.sim.peakInFlight, 8);
});

Deno.test("large books cost one round for revenue, and every report stays short", async () => {
  await using demo = await openModelled({ invoices: 5000 });
  const { result, rounds, ms } = await demo.cost(...REVENUE);
  assert.equal(cents(result.totals.net), revenueOf(demo.sim.ledger));
  assert.ok(rounds === 1 && ms <= 200, `${rounds} rounds, ${ms} ms`);
  const vat = await demo.cost(...VAT);
  assert.ok(vat.ms <= 1100, `${vat.ms} ms`);
  await assertShort(demo, "vat_summarize");
  await assertShort(demo, "profit_summarize");
  await assertShort(demo, "open_item_list");
  await assertShort(demo, "open_item_list", { side: "payables" });
  await assertShort(demo, "ledger_summarize", { groupBy: "contact", compare: true });
});

Deno.test("long names and many of everything still make short reports", async () => {
  await using demo = await openBooks((office) => {
    for (let index = 0; index < 40; index++) {
      const name = `Überörtliche Wirtschaftsprüfungsgesellschaft ${index} mbH & Co. KG`;
      const contact = office.addContact({ name, vatId: `NL9999999${index + 10}B01` });
      const fields = { contact, date: "2026-07-10", number: `RE-2026-Projekt-${100_000 + index}` };
      const positions = [{ price: 123_456_789 + index }];
      const taxRule = [1, 21, 3, 17, 2, 4, 5, 19][index % 8];
      office.addInvoice({
        ...fields,
        positions,
        taxRule,
        status: 750,
        deliveryCountry: ["at", "fr", "it", "es", "pl"][index % 5],
      });
      office.addInvoice({
        ...fields,
        positions: [{ price: 999_999, taxRate: [7, 16, 0][index % 3] }],
        status: 750,
      });
      office.addCreditNote({ ...fields, positions });
      const position = { price: 98_765_432, account: String(6000 + index) };
      office.addVoucher({
        ...fields,
        positions: [position],
        taxRule: [9, 8, 12, 14][index % 4],
        status: 750,
      });
      office.addTransaction({ name, amount: 1000, purpose: fields.number });
    }
    office.fileVatReturn({ from: "2026-07-01", to: "2026-09-30", values: { 83: 100 } });
  });
  for (const name of ["vat_summarize", "profit_summarize", "open_item_list"]) {
    await assertShort(demo, name);
  }
  await assertShort(demo, "open_item_list", { side: "payables" });
  await assertShort(demo, "ledger_summarize", { groupBy: "contact" });
});

/** What people do in the web app. Each gets the office, and a way to pick an invoice of 2026. */
const CHANGES = {
  edit: (office, pick) => office.edit(pick(1000), { positions: [{ price: 4242 }] }),
  add: (office) =>
    office.addInvoice({ date: "2026-02-02", status: 1000, positions: [{ price: 77 }] }),
  delete: (office, pick) => office.delete(pick(1000)),
  swap(office, pick) {
    CHANGES.delete(office, pick);
    CHANGES.add(office);
  },
  "move out": (office, pick) => office.edit(pick(1000), { date: "2025-06-01" }),
  "finalize and pay": (office, pick) => office.pay(office.finalize(pick(100))),
  cancel: (office, pick) => office.cancel(pick(200)),
  "reset to draft": (_, pick) => pick(200).status = 100,
  "reset a paid one to draft": (office, pick) => {
    const invoice = pick(1000);
    office.unpay(invoice);
    invoice.status = 100;
  },
  "delete one and finalize another": (office, pick) => {
    office.delete(pick(200));
    office.finalize(pick(100));
  },
};

const DROPPED = [
  {},
  { total: null },
  ...["updateAfter", "status"].map((name) => ({ ignoreFilters: [name] })),
  { ignoreFilters: ["startDate", "endDate"] },
];

for (const behaviour of DROPPED) {
  Deno.test(`each change shows in the next answer: ${JSON.stringify(behaviour)}`, async () => {
    await using demo = await openDemo({ sim: { invoices: 900, ...behaviour } });
    const { office, ledger } = demo.sim;
    const pick = (status) =>
      ledger.documents.invoice.find((row) =>
        ofYear(row) && row.status === status && row.type === "RE"
      );
    await demo.call(...REVENUE);
    for (const [name, change] of Object.entries(CHANGES)) {
      const before = revenueOf(ledger);
      change(office, pick);
      // Tells the simulator of changes that were made in its ledger directly.
      office.tag(pick(1000), name);
      assert.notEqual(revenueOf(ledger), before, name);
      assert.equal(cents((await demo.call(...REVENUE)).totals.net), revenueOf(ledger), name);
    }
  });
}

Deno.test("an edit shows even if our clock is an hour ahead or behind", async () => {
  for (const skew of [3_600_000, -3_600_000]) {
    const sim = createDemo({ invoices: 900 });
    await using demo = await openDemo({ sim: { ...sim, now: () => sim.now() + skew } });
    await demo.call(...REVENUE);
    CHANGES.edit(
      sim.office,
      () => sim.ledger.documents.invoice.find((row) => ofYear(row) && row.status === 1000),
    );
    assert.equal(cents((await demo.call(...REVENUE)).totals.net), revenueOf(sim.ledger));
  }
});

Deno.test("after payments, new positions and a new name, kept rows answer as fresh ones do", async () => {
  await using demo = await openDemo({ sim: { invoices: 900 } });
  const { office, ledger: { documents, contacts } } = demo.sim;
  const calls = [
    ["vat_summarize", { period: "2026-Q4" }],
    ["profit_summarize", {}],
    ["ledger_summarize", { groupBy: "contact", limit: 300 }],
    ["open_item_list", { asOf: "2026-12-14" }],
  ];
  const ask = (session) => Promise.all(calls.map((call) => session.call(...call)));
  const before = await ask(demo);
  const paid = documents.invoice.findLast((row) => row.status === 1000 && row.type === "RE");
  office.pay(documents.invoice.find((row) => row.status === 200 && row.type === "RE"), {
    date: "2026-12-01",
  });
  office.unpay(paid);
  const voucher = documents.voucher.findLast((row) => row.status === 1000 && row.taxRule === 9);
  office.edit(voucher, {
    positions: voucher.positions.map((row) => ({ ...row, account: "0420" })),
  });
  office.editRecord(contacts.find(({ id }) => id === paid.contactId), { name: "Neuer Name AG" });
  const after = await ask(demo);
  await using fresh = await openDemo({ sim: demo.sim });
  assert.deepEqual(after, await ask(fresh));
  after.forEach((answer, index) => assert.notDeepEqual(answer, before[index]));
});

Deno.test("rows are kept ten minutes from their first read, however often they are checked", async () => {
  await using demo = await openDemo({ sim: { invoices: 900 } });
  const reads = [];
  for (const minutes of [0, 6, 3, 2]) {
    demo.advance(minutes * 60_000);
    await demo.call(...REVENUE);
    reads.push(rowsRead(demo.sim) > 400 ? "all" : "few");
  }
  assert.deepEqual(reads, ["all", "few", "few", "all"]);
});

Deno.test("a page that fails or comes short is read again, or fails the call", async () => {
  await using demo = await openDemo();
  const expected = await demo.call(...VAT);
  for (const match of ["GET /Invoice", "GET /Voucher", "GET /CheckAccountTransactionLog"]) {
    for (const fault of ["short_page", "cut_body"]) {
      const injected = demo.sim.inject({ match, fault, count: 2 });
      assert.deepEqual(await demo.call(...VAT), expected);
      assert.equal(injected.hits, 2);
    }
    for (const fault of ["html_200", "refusal"]) {
      const injected = demo.sim.inject({ match, fault, count: Infinity });
      assert.match(await demo.fails(...VAT), /sevDesk failed GET/);
      injected.remove();
    }
  }
  demo.sim.inject({ match: "GET /Invoice", fault: "short_page", count: Infinity });
  assert.match(await demo.fails(...REVENUE), /Cannot read all of \/Invoice/);
});

Deno.test("without the embed, positions come in bulk although all of them tie", async () => {
  const byPart = ["ledger_summarize", { groupBy: "part" }];
  await using demo = await openDemo({
    sim: { invoices: 1500, embedPositions: { invoice: false } },
  });
  const bulk = await demo.call(...byPart);
  assert.ok(demo.sim.requests.length <= 70, `${demo.sim.requests.length} requests`);
  demo.sim.behaviour.embedPositions = { invoice: true };
  await using embedding = await openDemo({ sim: demo.sim });
  assert.deepEqual(bulk, await embedding.call(...byPart));
});

Deno.test("a long read tells its progress", async () => {
  await using demo = await openDemo();
  const steps = [];
  await demo.client.callTool(
    { name: "sevdesk_ledger_summarize", arguments: {} },
    { onprogress: ({ progress }) => steps.push(progress) },
  );
  assert.ok(steps.length > 1);
  assert.equal(steps.at(-1), rowsRead(demo.sim));
});
