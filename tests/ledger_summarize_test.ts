import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import {
  booked,
  cents,
  forEachCompany,
  openBooks,
  spread,
  sum,
  tally,
  within,
} from "./support/figures.ts";

const YEAR = ["2026-01-01", "2026-12-31"];

function counted(ledger, side, period = YEAR) {
  return booked(ledger).filter((row) =>
    side.startsWith(row.side) && within(row.date, period) && ![15, 16, 22].includes(row.taxRule)
  );
}

const shown = (groups, keyOf = (group) => group.key, field = "net") =>
  tally(groups.map((group) => [keyOf(group), cents(group[field])]));

Deno.test("the ledger keeps to one contact, or to a name in plain text", async () => {
  await using demo = await openDemo();
  const rows = counted(demo.sim.ledger, "expenses");
  const { contactId } = rows.find((row) => row.contactId);
  const { supplierName } = rows.find((row) => !row.contactId);
  const owners = {
    [`id:${contactId}`]: (row) => row.contactId === contactId,
    [supplierName]: (row) => row.supplierName === supplierName,
  };
  for (const [contact, owns] of Object.entries(owners)) {
    const { totals } = await demo.call("ledger_summarize", { side: "expenses", contact });
    const own = rows.filter(owns);
    assert.equal(cents(totals.net), own.reduce((net, row) => net + row.sign * row.net, 0), contact);
  }
  assert.match(await demo.fails("ledger_summarize", { contact: "Niemand" }), /No contact/);
});

forEachCompany("the ledger's figures by header", async (demo, ledger) => {
  const keys = {
    month: [({ date }) => date.slice(0, 7)],
    quarter: [({ date }) => `2026-Q${Math.ceil(date.slice(5, 7) / 3)}`],
    contact: [(row) => row.contactId ?? row.supplierName, (group) => group.id ?? group.key],
    cost_centre: [(row) => row.costCentreId ?? "none", (group) => group.id ?? "none"],
  };
  for (const side of ["revenue", "expenses"]) {
    const rows = counted(ledger, side);
    for (const [groupBy, [keyOfRow, keyOfGroup]] of Object.entries(keys)) {
      const result = await demo.call("ledger_summarize", {
        side,
        period: "2026",
        groupBy,
        limit: 300,
      });
      assert.equal(result.documents, rows.length);
      for (const field of ["net", "tax", "gross"]) {
        assert.equal(cents(result.totals[field]), sum(rows, (row) => row.sign * row[field]));
        assert.deepEqual(
          shown(result.groups, keyOfGroup, field),
          tally(rows.map((row) => [keyOfRow(row), row.sign * row[field]])),
          `${side} by ${groupBy}`,
        );
      }
    }
  }
});

forEachCompany("the ledger's figures by position", async (demo, ledger) => {
  const cases = [
    ["expenses", "account", (row) => row.account ?? "(no", ({ key }) => key.split(" ")[0]],
    ["revenue", "part", (row) => row.partId ?? "none", ({ id }) => id ?? "none"],
  ];
  for (const [side, groupBy, keyOfPosition, keyOfGroup] of cases) {
    const rows = counted(ledger, side);
    const exact = tally(
      rows.flatMap(({ positions, net, sign }) => {
        const parts = [...Map.groupBy(positions, keyOfPosition)];
        const nets = parts.map(([, own]) => sum(own, (row) => row.net));
        const off = spread(net - sum(nets, (amount) => amount), nets);
        return parts.map(([key], index) => [key, sign * (nets[index] + off[index])]);
      }),
    );
    const { groups, totals } = await demo.call("ledger_summarize", { side, groupBy, limit: 300 });
    assert.deepEqual(shown(groups, keyOfGroup), exact);
    assert.equal(sum(groups, (group) => cents(group.gross)), cents(totals.gross));
    assert.equal(cents(totals.net), sum(rows, (row) => row.sign * row.net));
  }
});

forEachCompany("the period before, and a folded tail", async (demo, ledger) => {
  const args = { period: "2026-Q3", compare: true };
  const before = counted(ledger, "revenue", ["2026-04-01", "2026-06-30"]);
  const { previous, groups, totals } = await demo.call("ledger_summarize", args);
  assert.equal(previous.period, "2026-04-01..2026-06-30");
  assert.equal(cents(previous.net), sum(before, (row) => row.sign * row.net));
  assert.deepEqual(
    shown(groups, undefined, "previousNet"),
    tally(before.map((row) => [`2026-0${Number(row.date[6]) + 3}`, row.sign * row.net])),
  );
  const few = await demo.call("ledger_summarize", { ...args, groupBy: "contact", limit: 3 });
  assert.ok(few.groups.length <= 3);
  assert.equal(sum(few.groups, (group) => cents(group.net)), cents(totals.net));
  assert.equal(sum(few.groups, (group) => cents(group.previousNet)), cents(previous.net));
});

Deno.test("a cancellation lowers its own month, and a month without sales shows zero", async () => {
  await using demo = await openBooks((office, contact) => {
    const invoice = office.addInvoice({
      contact,
      date: "2026-07-31",
      positions: [{ price: 50_000 }],
    });
    office.cancel(invoice, { date: "2026-09-01" });
    office.addInvoice({ contact, date: "2026-07-01", taxRule: 21, positions: [{ price: 100 }] });
  });
  const result = await demo.call("ledger_summarize", { period: "Q3 2026" });
  assert.deepEqual(result.groups.map(({ key, net }) => `${key} ${net}`), [
    "2026-07 501.00",
    "2026-08 0.00",
    "2026-09 -500.00",
  ]);
  assert.equal(result.warnings, undefined);
  const { groups } = await demo.call("ledger_summarize", {
    period: "07/2026",
    groupBy: "tax_rule",
  });
  assert.deepEqual(shown(groups), { standard: 50_000, eu_service: 100 });
});

Deno.test("a final invoice brings a warning, and a doubtful period an error", async () => {
  await using demo = await openBooks((office, contact) => {
    office.addInvoice({ contact, type: "AR", date: "2025-11-03", positions: [{ price: 300 }] });
    office.addInvoice({ contact, type: "ER", number: "S-1", positions: [{ price: 1000 }] });
  });
  assert.match((await demo.call("ledger_summarize")).warnings[0], /Schlussrechnung\) S-1/);
  demo.sim.requests.length = 0;
  for (const tool of ["ledger_summarize", "vat_summarize", "profit_summarize"]) {
    for (const period of ["2026-09..2026-07", "2026-02-30", "01/02/2026", ""]) {
      assert.match(await demo.fails(tool, { period }), /2026-Q3, 2026-07/);
    }
  }
  assert.equal(demo.sim.requests.length, 0);
});

Deno.test("a limit folds the earliest months", async () => {
  await using demo = await openBooks((office, contact) => {
    for (const date of ["2001-05-01", "2026-12-01"]) {
      office.addInvoice({ contact, date, positions: [{ price: 100 }] });
    }
  });
  const { groups } = await demo.call("ledger_summarize", { period: "1900..2199", limit: 36 });
  assert.deepEqual(shown(groups), { "(2 more)": 100, "2026-12": 100 });
});

Deno.test("a voucher of 378.00 USD counts as 324.59 EUR in every total", async () => {
  await using demo = await openDemo({ sim: { invoices: 0 } });
  demo.sim.office.addVoucher({
    supplierName: "Cloud Inc.",
    currency: "USD",
    exchangeRate: 0.8587,
    taxRule: 12,
    positions: [{ price: 37800, taxRate: 0 }],
  });
  const spent = await demo.call("ledger_summarize", { side: "expenses", period: "2026" });
  const owed = await demo.call("open_item_list", { side: "payables" });
  const [row] = (await demo.call("voucher_list")).items;
  assert.deepEqual([spent.totals.gross, owed.totals.open, row.gross], Array(3).fill("324.59"));
});
