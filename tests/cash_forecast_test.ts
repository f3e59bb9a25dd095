import { assert } from "./support/assert.ts";
import { openDemo, TODAY } from "./support/demo.ts";
import { assertShort } from "./support/short_report.ts";

const EMPTY = { invoices: 0 };
const PROFILE = {
  SEVDESK_VAT_BASIS: "accrual",
  SEVDESK_VAT_PERIOD: "quarterly",
  SEVDESK_VAT_EXTENSION: "0",
};

const plus = (day, days) => Temporal.PlainDate.from(day).add({ days }).toString();
const apart = (from, to) => Temporal.PlainDate.from(from).until(to).days;
const sum = (rows, pick) => rows.reduce((total, row) => total + pick(row), 0);
const middle = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const euro = (cents) => (cents / 100).toFixed(2);
const costs = (price) => ({ positions: [{ price, taxRate: 0 }] });
const flows = async (demo, source, args) =>
  (await demo.walk("cash_forecast", { source, ...args })).map(({ date, amount }) =>
    `${date} ${amount}`
  );

/** `[day, cents]` for open documents and templates, worked out from the ledger and its truth. */
function documentFlows({ documents, truth }) {
  const due = (row) =>
    row.kind === "invoice"
      ? plus(row.date, row.timeToPay)
      : row.paymentDeadline ?? plus(row.date, 14);
  const paid = documents.invoice.filter((row) =>
    row.status === 1000 && row.type !== "SR" && !row.cancelled && row.date >= "2025-12-15"
  );
  const delay = (row) => {
    const theirs = paid.filter(({ contactId }) => contactId === row.contactId);
    return row.kind !== "invoice"
      ? 0
      : middle((theirs.length ? theirs : paid).map((one) => apart(due(one), one.payDate)));
  };
  const all = [...documents.invoice, ...documents.credit_note, ...documents.voucher];
  return all.flatMap((row) => {
    const sign = row.side === "revenue" && row.kind !== "credit_note" ? 1 : -1;
    const isOpen = (row.kind === "voucher" ? [100, 150, 750] : [200, 750]).includes(row.status);
    if (!isOpen || row.type === "MA") return [];
    if (row.recurrence) {
      const step = Temporal.Duration.from(row.recurrence.interval).months;
      return [0, 1, 2].map((n) =>
        Temporal.PlainDate.from(row.recurrence.next).add({ months: n * step }).toString()
      )
        .filter((day) => day >= TODAY).map((
          day,
        ) => [plus(day, (row.timeToPay ?? 0) + delay(row)), sign * row.gross]);
    }
    const inBank = truth.matches.flatMap(({ how, documents }) =>
      documents.filter(({ kind, id }) => kind === row.kind && id === row.id).map(({ amount }) =>
        how === "skonto" ? row.gross : amount
      )
    );
    const amount = sign * (row.gross - row.paid - sum(inBank, (cents) => cents));
    if (amount < 0) return [[row.status === 150 || due(row) < TODAY ? TODAY : due(row), amount]];
    if (apart(due(row), TODAY) > 90) return [];
    const usual = plus(due(row), delay(row));
    return [[usual >= TODAY ? usual : [plus(TODAY, 7), due(row)].sort()[1], amount]];
  });
}

for (const sim of [{ seed: 1 }, { seed: 2, invoices: 1500 }, { seed: 3, invoices: 50 }]) {
  Deno.test(`every week equals the ledger's: ${JSON.stringify(sim)}`, async () => {
    await using demo = await openDemo({ sim, env: PROFILE });
    const { ledger } = demo.sim;
    const lastOf = (purpose) =>
      ledger.transactions.findLast((line) => line.purpose?.startsWith(purpose)).amount;
    const phone = -8318;
    const { accrual } = await demo.call("vat_summarize", { period: "2026-Q4" });
    const expected = [
      ...documentFlows(ledger),
      ["2026-12-27", lastOf("Gehalt")],
      ["2027-01-27", lastOf("Gehalt")],
      ["2027-01-01", lastOf("Miete")],
      ["2027-02-01", lastOf("Miete")],
      ["2027-01-11", phone],
      ["2027-01-11", -Math.round(accrual.payable * 100)],
    ];
    const euroAccounts = ledger.bankAccounts.filter((row) =>
      row.status === 100 && row.currency === "EUR"
    ).map(({ id }) => id);
    const opening = sum(
      ledger.transactions,
      (line) => euroAccounts.includes(line.accountId) && !line.deleted ? line.amount : 0,
    );
    const balanceOn = (day) => opening + sum(expected, ([date, cents]) => date <= day ? cents : 0);
    const result = await assertShort(demo, "cash_forecast");
    assert.equal(result.balance, euro(opening));
    assert.deepEqual(
      result.weeks.map(({ from, balance }) => [from, balance]),
      Array.from(
        { length: 8 },
        (_, week) => [plus(TODAY, 7 * week), euro(balanceOn(plus(TODAY, 7 * week + 6)))],
      ),
    );
    const days = Array.from({ length: 56 }, (_, day) => balanceOn(plus(TODAY, day)));
    const lowest = Math.min(...days);
    assert.deepEqual(result.lowest, {
      date: plus(TODAY, days.indexOf(lowest)),
      balance: euro(lowest),
    });
    assert.equal(result.closing, euro(days.at(-1)));
  });
}

Deno.test("an empty account gives zeros", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { balance, closing, weeks, largest } = await demo.call("cash_forecast", { weeks: 1 });
  assert.deepEqual([balance, closing, largest], ["0.00", "0.00", []]);
  assert.deepEqual(weeks, [{ from: TODAY, in: "0.00", out: "0.00", balance: "0.00" }]);
});

Deno.test("a customer's habit dates the invoice, and money in the bank is not expected again", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { addContact, addInvoice, addTransaction } = demo.sim.office;
  const contact = addContact({ name: "Kranich AG" });
  const bill = (date, price, rest) =>
    addInvoice({ contact, date, timeToPay: 10, ...costs(price), ...rest });
  bill("2026-09-01", 100, { status: 1000, payDate: "2026-10-01" });
  const { number } = bill("2026-12-10", 50000);
  bill("2026-08-03", 7700);
  assert.deepEqual(await flows(demo, "receivables"), ["2027-01-09 500.00"]);
  assert.deepEqual(await flows(demo, "doubtful"), ["2026-08-13 77.00"]);
  addTransaction({ amount: 20000, name: "Kranich", purpose: `Teilzahlung ${number}` });
  assert.deepEqual(await flows(demo, "receivables"), ["2027-01-09 300.00"]);
  assert.equal((await demo.call("cash_forecast")).closing, "501.00");
  bill("2026-12-11", 100, { type: "ER" });
  assert.match(String((await demo.call("cash_forecast")).warnings), /Final invoice/);
});

Deno.test("a recurring debit counts once, and only while it goes on", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { addBankAccount, addTransaction, addVoucher } = demo.sim.office;
  const debit = (name, amount, days, rest) =>
    days.split(" ").forEach((day) =>
      addTransaction({ name, amount, date: `2026-${day}`, ...rest })
    );
  debit("Vermieter Kranich", -90000, "10-01 11-02 12-01");
  debit("Finanzamt", -30000, "06-10 09-10 12-10", { purpose: "ESt-Vorauszahlung" });
  debit("Finanzamt", -70000, "10-12 11-10 12-10", { purpose: "Umsatzsteuer" });
  debit("Gekündigt", -5000, "08-03 09-03 10-05");
  debit("Rücklage", -10000, "10-05 11-05 12-04", {
    iban: addBankAccount({ iban: "DE02120300000000202051" }).iban,
  });
  const rent = ["2027-01-01 -900.00", "2027-02-01 -900.00", "2027-03-01 -900.00"];
  assert.deepEqual(await flows(demo, "bank_debits", { weeks: 13 }), [
    ...rent,
    "2027-03-10 -300.00",
  ]);
  addVoucher({ supplierName: "Kranich", paymentDeadline: "2027-01-03", ...costs(90000) });
  assert.deepEqual(await flows(demo, "bank_debits"), [rent[1]]);
});

Deno.test("a template keeps its day of the month and its end; an unclear one is named", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const template = (interval, rest) =>
    demo.sim.office.addVoucher({
      type: "RV",
      recurrence: { interval, next: "2026-12-31", end: "2027-04-15" },
      ...costs(1000),
      ...rest,
    });
  template("P0Y1M");
  template("P1M", { status: 50 });
  template("monatlich");
  assert.deepEqual(
    await flows(demo, "templates", { weeks: 26 }),
    ["2026-12-31", "2027-01-31", "2027-02-28", "2027-03-31"].map((day) => `${day} -10.00`),
  );
  assert.match(String((await demo.call("cash_forecast")).warnings), /schedule.*: 1/);
});

Deno.test("VAT falls due by the tax profile, until it is paid", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { addInvoice, addTransaction } = demo.sim.office;
  addInvoice({ date: "2026-11-02", positions: [{ price: 100000 }] });
  addInvoice({ date: "2026-12-02", positions: [{ price: 200000 }] });
  assert.deepEqual(await flows(demo, "vat"), ["2027-01-11 -570.00"]);
  assert.match(String((await demo.call("cash_forecast")).warnings), /assumes quarterly/);
  const env = { ...PROFILE, SEVDESK_VAT_PERIOD: "monthly", SEVDESK_VAT_EXTENSION: "1" };
  await using monthly = await openDemo({ sim: demo.sim, env });
  assert.deepEqual(await flows(monthly, "vat", { weeks: 9 }), [
    "2027-01-11 -190.00",
    "2027-02-10 -380.00",
  ]);
  addTransaction({ name: "Finanzamt Altona", purpose: "UMS.ST NOV.26", amount: -19000 });
  assert.deepEqual(await flows(monthly, "vat", { weeks: 9 }), ["2027-02-10 -380.00"]);
});

Deno.test("an open voucher without a date is still to pay", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const bill = { supplierName: "Kranich", paymentDeadline: "2027-01-03", ...costs(90000) };
  demo.sim.office.addVoucher(bill).date = null;
  assert.equal((await demo.walk("open_item_list", { side: "payables" })).length, 1);
  assert.deepEqual(await flows(demo, "payables"), ["2027-01-03 -900.00"]);
});

Deno.test("a bank line pays a voucher by its own supplier name, whatever its contact's", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { addContact, addTransaction, addVoucher } = demo.sim.office;
  const contact = addContact({ name: "Diverse Lieferanten" });
  addVoucher({ contact, supplierName: "Papier Kranich", ...costs(90000) });
  addTransaction({ name: "Papier Kranich", amount: -90000 });
  assert.deepEqual(await flows(demo, "payables"), []);
});
