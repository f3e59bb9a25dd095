import { assert } from "./support/assert.ts";
import {
  booked,
  cents,
  forEachCompany,
  openBooks,
  paymentsIn,
  rounded,
  sum,
  tally,
  within,
} from "./support/figures.ts";

/** The payments of `period`, each with its document and the money that came in. */
function moneyIn(ledger, period) {
  const paymentsOf = paymentsIn(ledger);
  return booked(ledger).flatMap((row) =>
    paymentsOf(row).filter(({ date }) => within(date, period)).map(({ amount }) => ({
      row,
      account: row.positions[0].account,
      gross: (row.side === "revenue" ? row.sign : -1) * amount,
      share: amount / row.gross,
    }))
  );
}

const lines = (rows = []) => tally(rows.map(({ key, amount }) => [key, cents(amount)]));

forEachCompany("the profit on payments", async (demo, ledger) => {
  const flows = moneyIn(ledger, ["2026-02-01", "2026-11-30"]).filter(({ account }) =>
    account !== "1590"
  );
  const net = (account) =>
    sum(
      flows,
      ({ row, share }) =>
        sum(row.positions, (position) =>
          position.account === account ? rounded(position.net * share) : 0),
    );
  const entertainment = net("4650") - rounded(net("4650") * 0.7);
  const result = await demo.call("profit_summarize", { period: "2026-02..2026-11", limit: 300 });
  const income = sum(flows, ({ row, gross }) => row.side === "revenue" ? gross : 0);
  assert.equal(cents(result.totals.income), income);
  assert.equal(
    cents(result.totals.profit),
    sum(flows, ({ gross }) => gross) + net("0490") + entertainment,
  );
  assert.equal(sum(result.assets ?? [], (line) => cents(line.amount)), net("0490"));
  for (const { key, amount } of result.expenses.filter(({ key }) => /^(?!4650)\d/.test(key))) {
    assert.equal(cents(amount), net(key.slice(0, 4)), key);
  }
  const short = await demo.call("profit_summarize", { period: "2026-02..2026-11", limit: 2 });
  for (const side of ["income", "expenses"]) {
    assert.equal(sum(short[side], (line) => cents(line.amount)), cents(result.totals[side]));
  }
  assert.equal("smallBusiness" in result, ledger.company.smallBusiness);
  if (!result.smallBusiness) return;
  const turnover = (year) =>
    sum(
      moneyIn(ledger, [`${year}-01-01`, `${year}-12-31`]),
      ({ row, gross }) => row.taxRule === 11 ? gross : 0,
    );
  assert.equal(cents(result.smallBusiness.received), turnover(2026));
  assert.equal(cents(result.smallBusiness.receivedYearBefore), turnover(2025));
});

const paid = (office, account, price, { position, ...fields } = {}) =>
  office.addVoucher({
    supplierName: `Lieferant ${account}`,
    date: "2026-06-01",
    status: 1000,
    positions: [{ account, price, ...position }],
    ...fields,
  });

Deno.test("entertainment, assets, VAT and private money each go their own way", async () => {
  await using demo = await openBooks((office, contact) => {
    office.addInvoice({ contact, status: 750, paid: 59_500, positions: [{ price: 100_000 }] });
    paid(office, "4650", 10_000);
    paid(office, "0480", 80_000, { position: { isAsset: true } });
    paid(office, "0490", 80_100, { position: { isAsset: true } });
    paid(office, "4120", 30_000, { taxRule: 16 });
    paid(office, "1800", 50_000, { taxRule: 16 });
    paid(office, "1780", 700, { taxRule: 15, side: "revenue" });
  }, { env: { SEVDESK_LEGAL_FORM: "freelancer" } });
  const result = await demo.call("profit_summarize");
  assert.deepEqual(lines(result.income), {
    "Erlöse (steuerpflichtig)": 50_000,
    "Vereinnahmte Umsatzsteuer": 9500,
    "Vom Finanzamt erstattete Umsatzsteuer": 700,
  });
  assert.deepEqual(lines(result.expenses), {
    "4650 Bewirtungskosten (70 %)": 7000,
    "0480 Geringwertige Wirtschaftsgüter": 80_000,
    "4120 Gehälter": 30_000,
    "Gezahlte Vorsteuer": 1900 + 15_200 + 15_219,
  });
  assert.deepEqual(
    [result.assets, result.notDeductible, result.neutral].map(([line]) => line.amount),
    ["801.00", "30.00", "-500.00"],
  );
  assert.equal(result.totals.profit, "-891.19");
  assert.equal(result.warnings, undefined);
  assert.match(result.adviserMustAdd[0], /depreciation/);
});

function newYear(office) {
  const vat = (price, day) => paid(office, "1780", price, { taxRule: 15, date: day });
  vat(100, "2027-01-10");
  vat(1000, "2027-01-11");
  const cost = { taxRule: 10, paymentDeadline: "2027-01-03" };
  for (const date of ["2026-11-01", "2026-12-01"]) {
    paid(office, "4210", 10_000, { taxRule: 10, date });
  }
  paid(office, "4210", 10_000, { ...cost, date: "2027-01-01", payDate: "2026-12-28" });
  paid(office, "4930", 100_000, { ...cost, date: "2026-12-30", payDate: "2027-01-04" });
}

Deno.test("the 10-day rule moves only what recurs and falls due around New Year", async () => {
  const expenses = async (env) => {
    await using demo = await openBooks(newYear, { sim: { now: "2027-02-01" }, env });
    const results = await Promise.all(
      ["2026", "2027"].map((period) => demo.call("profit_summarize", { period })),
    );
    const [moved, arrived] = results.map((result) =>
      sum(result.tenDayRule, (row) => cents(row.effect))
    );
    assert.equal(moved + arrived, 0);
    return results.map((result) => result.totals.expenses);
  };
  assert.deepEqual(await expenses({}), ["201.00", "1110.00"]);
  const extended = { SEVDESK_VAT_EXTENSION: "1", SEVDESK_VAT_PERIOD: "quarterly" };
  assert.deepEqual(await expenses(extended), ["200.00", "1111.00"]);
  assert.deepEqual(await expenses({ ...extended, SEVDESK_VAT_PERIOD: "monthly" }), [
    "201.00",
    "1110.00",
  ]);
});

Deno.test("a legal form that rules out an EÜR is named", async () => {
  for (
    const options of [{ env: { SEVDESK_LEGAL_FORM: "corporation" } }, {
      sim: { name: "Werft GmbH" },
    }]
  ) {
    await using demo = await openBooks(() => {}, options);
    const { totals, warnings } = await demo.call("profit_summarize");
    assert.deepEqual(totals, { income: "0.00", expenses: "0.00", profit: "0.00" });
    assert.match(warnings[0], /balance sheet and cannot file an EÜR/);
  }
});

Deno.test("a Kleinunternehmer's limits count money received, and the founding year's is lower", async () => {
  const fill = (office, contact) => {
    const receive = (price, payDate, fields) =>
      office.addInvoice({
        contact,
        date: "2025-12-01",
        status: 1000,
        payDate,
        positions: [{ price }],
        ...fields,
      });
    receive(2_500_000, "2025-12-31");
    receive(2_000_000, "2026-01-01");
    receive(500_001, "2026-05-04");
    receive(9_000_000, "2026-06-01", { taxRule: 17 });
    receive(9_000_000, undefined, { status: 200 });
  };
  const check = async (env, period = "2026") => {
    await using demo = await openBooks(fill, { sim: { smallBusiness: true }, env });
    return (await demo.call("profit_summarize", { period })).smallBusiness;
  };
  assert.deepEqual(await check({}), {
    status: "holds this year, ends next January",
    received: "25000.01",
    limit: "100000.00",
    headroom: "74999.99",
    limitForNextYear: "25000.00",
    headroomForNextYear: "-0.01",
    receivedYearBefore: "25000.00",
  });
  assert.equal((await check({}, "2025")).status, "holds");
  assert.match((await check({}, "2027")).status, /^lost since 1 January/);
  assert.match((await check({ SEVDESK_FOUNDING_YEAR: "2026" })).status, /receipt of 2026-05-04/);
});
