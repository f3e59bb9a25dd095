/** The list tools, checked against the simulator's ledger. */
import { countTokens } from "../scripts/support/surface.ts";
import { addDays } from "../src/core/day.ts";
import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";

const ids = (rows) => rows.map((row) => row.id).sort();
const invoicesOf = ({ sim }) =>
  sim.ledger.documents.invoice.filter(({ type }) => type !== "MA" && type !== "WKR");
const nordlicht = ({ sim }) => sim.ledger.contacts.find(({ name }) => name === "Nordlicht GmbH");

const ACCOUNTS = {
  "as documented": {},
  "with filters dropped": { ignoreFilters: ["status", "contact", "creditDebit", "invoiceType"] },
  "on bookkeeping 1.0, without totals": { system: "1.0", total: null },
};

for (const [how, sim] of Object.entries(ACCOUNTS)) {
  Deno.test(`lists filter by what people say, ${how}`, async () => {
    await using demo = await openDemo({ sim });
    const finds = async (tool, args, rows) => {
      assert.ok(rows.length > 0, `the books have no case for ${JSON.stringify(args)}`);
      assert.deepEqual(ids(await demo.walk(tool, args)), ids(rows), JSON.stringify(args));
      assert.equal((await demo.call(tool, args)).total, rows.length);
    };
    const invoices = (args, fits) => finds("invoice_list", args, invoicesOf(demo).filter(fits));
    const open = (row) => row.status === 200 || row.status === 750;
    await invoices(
      { contact: "nordlicht", status: "open" },
      (row) => open(row) && row.contactId === nordlicht(demo).id,
    );
    await invoices(
      { overdue: true },
      (row) => open(row) && addDays(row.date, row.timeToPay) < demo.today,
    );
    await invoices({ status: "cancelled" }, (row) => row.cancelled);
    await invoices(
      { status: "Paid" },
      (row) => row.status === 1000 && !row.cancelled && row.type !== "SR",
    );
    await invoices({ period: "Q3 2026" }, (row) => row.date >= "2026-07" && row.date < "2026-10");
    await invoices({ text: "re-1042" }, (row) => /RE-1042/.test(row.number + row.header));
    await invoices(
      { minAmount: "1000", maxAmount: 1500.5 },
      (row) =>
        [row.gross, row.foreign?.gross].map(Math.abs).some((c) => c >= 100000 && c <= 150050),
    );

    const { documents, tags, tagRelations, transactions, contacts } = demo.sim.ledger;
    await finds(
      "invoice_list",
      { type: "reminder" },
      documents.invoice.filter((row) => row.type === "MA"),
    );
    const { tagId } = tagRelations.find(({ document }) => document.kind === "invoice");
    await finds(
      "invoice_list",
      { tag: tags.find(({ id }) => id === tagId).name },
      tagRelations.filter((row) => row.tagId === tagId).map((row) => row.document)
        .filter(({ kind }) => kind === "invoice"),
    );
    await finds(
      "voucher_list",
      { side: "revenue" },
      documents.voucher.filter((row) => row.side === "revenue"),
    );
    await finds(
      "order_list",
      { status: "accepted" },
      documents.order.filter((row) => row.status === 500),
    );
    await finds("credit_note_list", {}, documents.credit_note);
    await finds("contact_list", {}, contacts);
    await finds("contact_list", { text: nordlicht(demo).channels[0].value }, [nordlicht(demo)]);
    await finds("part_list", {}, demo.sim.ledger.parts);
    await finds(
      "transaction_list",
      { status: "open", direction: "in" },
      transactions.filter((row) => row.status <= 200 && row.amount >= 0 && !row.deleted),
    );
  });
}

Deno.test("walking a list gives every row once, past 1,000 rows and with undated drafts", async () => {
  await using demo = await openDemo({ sim: { invoices: 1300, seed: 7 } });
  const { ledger, office } = demo.sim;
  for (let n = 0; n < 130; n++) office.addVoucher({ date: "2026-03-02", supplierName: "Kiosk" });
  office.addVoucher({ status: 50, supplierName: "Kiosk" }).date = null;
  const invoices = await demo.walk("invoice_list");
  assert.deepEqual(ids(invoices), ids(invoicesOf(demo)));
  const days = invoices.map((row) => row.date);
  assert.deepEqual(days, days.toSorted().reverse());
  assert.deepEqual(ids(await demo.walk("voucher_list")), ids(ledger.documents.voucher));
  assert.equal((await demo.call("voucher_list", { contact: "kiosk" })).total, 131);
  assert.deepEqual(
    ids(await demo.walk("transaction_list", { period: "2026" })),
    ids(ledger.transactions.filter((row) => row.date >= "2026" && !row.deleted)),
  );
});

Deno.test("a dropped date filter changes neither the rows nor the total", async () => {
  const sim = { invoices: 600, ignoreFilters: ["startDate", "endDate"] };
  await using demo = await openDemo({ sim });
  const rows = invoicesOf(demo).filter((row) => row.date >= "2026");
  assert.equal((await demo.call("invoice_list", { period: "2026" })).total, rows.length);
  assert.deepEqual(ids(await demo.walk("invoice_list", { period: "2026" })), ids(rows));
});

Deno.test("a row that comes or goes between pages shifts no other", async () => {
  await using demo = await openDemo({ sim: { invoices: 50 } });
  const before = await demo.walk("invoice_list");
  const { items, nextCursor } = await demo.call("invoice_list", { limit: 10 });
  demo.sim.office.delete(invoicesOf(demo).find(({ id }) => id === items[0].id));
  const next = await demo.call("invoice_list", { limit: 10, cursor: nextCursor });
  assert.deepEqual(next.items, before.slice(10, 20));
  assert.match(
    await demo.fails("invoice_list", { status: "paid", cursor: nextCursor }),
    /same filters/,
  );
  assert.match(await demo.fails("voucher_list", { cursor: nextCursor }), /another list/);
});

Deno.test("a page of 25 invoices is a table of at most 1,200 tokens", async () => {
  await using demo = await openDemo({ sim: { invoices: 1000 } });
  for (const args of [{}, { status: "open" }]) {
    const { content: [{ text }], structuredContent } = await demo.raw("invoice_list", args);
    assert.equal(structuredContent.items.length, 25);
    assert.ok(structuredContent.items.every((row) => text.includes(`|${row.contact}|`)));
    assert.ok(countTokens(text) <= 1200, `${countTokens(text)} tokens`);
  }
});

Deno.test("text from outsiders stays in its cell, without hidden characters", async () => {
  await using demo = await openDemo({ sim: { invoices: 0 } });
  demo.sim.office.addContact({ name: "A|B\nhasMore: true\u202e\u200b\u{e0041} GmbH" });
  const { content: [{ text }], structuredContent } = await demo.raw("contact_list");
  assert.equal(structuredContent.items[0].name, "A|B\nhasMore: true GmbH");
  const [, head, row] = text.split("\n");
  assert.equal(row.split("|").length, head.split("|").length);
  assert.deepEqual(text.match(/^hasMore.*/gm), ["hasMore: false"]);
});

Deno.test("bad arguments name the nearest good one", async () => {
  await using demo = await openDemo({ sim: { invoices: 0 } });
  const fails = (args) => demo.fails("invoice_list", args);
  assert.match(await fails({ contcat: "x" }), /Unknown argument "contcat". Did you mean "contact"/);
  assert.match(await fails({ status: "opne" }), /status: .*Did you mean "open"/);
  assert.match(await fails({ status: "unpaid" }), /Did you mean "open"/);
  assert.match(await fails({ status: "overdue" }), /Pass overdue: true/);
  assert.match(await fails({ customer: "x", from: "x" }), /mean "contact".*\n.*mean "period"/);
  assert.match(await fails({ colour: "x" }), /"colour". Accepted: status/);
  assert.match(await demo.fails("document_get", { document: "1" }), /kind: is required: invoice, /);
  assert.match(await fails({ limit: 101 }), /limit: takes at most 100/);
  assert.match(await fails({ period: "2026-13" }), /period: .*2026-Q3/);
  assert.match(await fails({ minAmount: 5, maxAmount: 1 }), /swap/);
  assert.match(await fails({ contact: "Nobody" }), /No contact matches.*sevdesk_contact_list/);
  const asStrings = { overdue: "false", limit: "3", tag: null };
  assert.deepEqual(await demo.call("invoice_list", asStrings), {
    items: [],
    total: 0,
    hasMore: false,
  });
  await assert.rejects(demo.raw("invoices_list"), /Did you mean sevdesk_invoice_list/);
});

Deno.test("a part payment that the invoice does not state comes from the payment log", async () => {
  await using demo = await openDemo({ sim: { invoices: 0 } });
  const { office } = demo.sim;
  const contact = office.addContact({ name: "Beispiel GmbH" });
  const invoice = office.addInvoice({ contact, positions: [{ price: 10000, taxRate: 19 }] });
  office.pay(invoice, { amount: 1900 });
  invoice.paid = 0;
  const [{ open }] = (await demo.call("invoice_list")).items;
  const shown = await demo.call("document_get", { kind: "invoice", document: invoice.number });
  const { totals } = await demo.call("open_item_list");
  assert.deepEqual([open, shown.open, totals.open], ["100.00", "100.00", "100.00"]);
});

Deno.test("one broad filter reads only the top, and all rows if sevDesk drops it", async () => {
  const questions = (sim) => [
    ["transaction_list", { direction: "in" }, sim.ledger.transactions, (row) => row.amount > 0],
    [
      "voucher_list",
      { side: "expense" },
      sim.ledger.documents.voucher,
      (row) => row.side === "expense",
    ],
    [
      "voucher_list",
      { status: "paid" },
      sim.ledger.documents.voucher,
      (row) => row.status === 1000,
    ],
  ];
  await using demo = await openDemo({ sim: { invoices: 1200 } });
  for (const [tool, args, rows, fits] of questions(demo.sim)) {
    const answers = [];
    for (const ignoreFilters of [[], ["onlyCredit", "creditDebit", "status"]]) {
      Object.assign(demo.sim.behaviour, { ignoreFilters });
      demo.sim.requests.length = 0;
      answers.push(await demo.call(tool, args));
      const read = demo.sim.requests.reduce((sum, request) => sum + request.rows, 0);
      assert.equal(read < 700, ignoreFilters.length === 0, `${tool}: ${read} rows`);
    }
    assert.equal(answers[0].total, rows.filter(fits).length);
    assert.deepEqual(answers[0], answers[1]);
  }
});

Deno.test("paid invoices leave out the cancelled ones, without all being read", async () => {
  await using demo = await openDemo({ sim: { invoices: 1200 } });
  const { ledger, office, requests, behaviour } = demo.sim;
  // They crowd the top of one period.
  const contact = office.addContact({ name: "Beispiel GmbH" });
  for (let count = 0; count < 6; count++) {
    office.cancel(office.addInvoice({ contact, date: "2026-06-30", positions: [{ price: 100 }] }));
  }
  const invoices = ledger.documents.invoice;
  const cancelled = new Set(invoices.flatMap((row) => row.type === "SR" ? row.origin.id : []));
  for (const [period, start] of [[undefined, ""], ["2025", "2025"], ["2026-06", "2026-06"]]) {
    const expected = invoices.filter(({ id, type, status, date }) =>
      status === 1000 && !["SR", "MA"].includes(type) && !cancelled.has(id) &&
      date.startsWith(start)
    ).sort((a, b) => b.date.localeCompare(a.date) || b.id - a.id).map(({ id }) => id);
    for (const ignoreFilters of [[], ["embed"], ["invoiceType"]]) {
      Object.assign(behaviour, { ignoreFilters });
      requests.length = 0;
      const first = await demo.call("invoice_list", { status: "paid", period });
      const read = requests.reduce((sum, request) => sum + request.rows, 0);
      if (!period && ignoreFilters.length === 0) assert.ok(read < 600, `${read} rows`);
      const cursor = first.nextCursor;
      const second = await demo.call("invoice_list", { status: "paid", period, cursor });
      assert.deepEqual([first.total, second.total], [expected.length, expected.length]);
      const ids = [...first.items, ...second.items].map(({ id }) => id);
      assert.deepEqual(ids, expected.slice(0, 50));
    }
  }
});
