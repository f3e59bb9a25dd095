/** Small cases whose figures were worked out by hand, also on a sevDesk unlike the simulator. */
import { assert } from "./support/assert.ts";
import { createDemo, openDemo } from "./support/demo.ts";
import { booksOf, cents, openBooks, tally } from "./support/figures.ts";

const sale = (office, contact, fields) =>
  office.addInvoice({ contact, date: "2026-07-10", positions: [{ price: 100_000 }], ...fields });
const purchase = (office, fields) =>
  office.addVoucher({
    supplierName: "Lieferant",
    date: "2026-07-10",
    positions: [{ price: 100_000 }],
    ...fields,
  });
const boxes = async (demo, period, basis = "accrual") =>
  booksOf((await demo.call("vat_summarize", { period, basis }))[basis]);
const at19 = (base, tax) => ({ "81 base": base, "81 tax": tax });

/** `demo`'s books behind a sevDesk that alters each query with `ask`, and each row with `tell`. */
function openVariant({ sim }, { ask = () => {}, tell = () => {} }) {
  async function fetch(address, init) {
    const url = new URL(address);
    ask(url.searchParams, url.pathname);
    const response = await sim.fetch(url.href, init);
    const visit = (_, value) => (value?.objectName && value.create && tell(value), value);
    return Response.json(JSON.parse(await response.text(), visit), response);
  }
  return openDemo({ sim: { ...sim, fetch } });
}

Deno.test("instalments add up to the header at each rate", async () => {
  // 84.03 + 15.97 at 19 % and 10.50 + 0.74 at 7 %, paid in halves: each half holds 7.985 of tax.
  await using demo = await openBooks((office, contact) => {
    const positions = [{ price: 8403 }, { price: 1050, taxRate: 7 }];
    const invoice = sale(office, contact, { positions });
    for (const date of ["2026-07-20", "2026-08-20"]) office.pay(invoice, { amount: 5562, date });
  });
  const seven = { "86 base": 525, "86 tax": 37 };
  assert.deepEqual(await boxes(demo, "2026-07", "cash"), { ...at19(4201, 799), ...seven });
  assert.deepEqual(await boxes(demo, "2026-08", "cash"), { ...at19(4202, 798), ...seven });
  const { income } = await demo.call("profit_summarize");
  assert.deepEqual(income.map(({ amount }) => amount), ["94.53", "16.71"]);
});

/** 10 % off 10.05 at 19 % and 10.50 at 7 % is 2.06: 1.01 and 1.05. 9.04 bears 1.72, 9.45 bears 0.66. */
const DISCOUNTED = {
  positions: [{ price: 1005 }, { price: 1050, taxRate: 7 }],
  discount: { value: 10, percentage: true },
};
const AFTER_DISCOUNT = { ...at19(904, 172), "86 base": 945, "86 tax": 66 };

Deno.test("a discount goes by net share, and each rate is taxed on what is left", async () => {
  await using demo = await openBooks((office, contact) => sale(office, contact, DISCOUNTED));
  assert.deepEqual(await boxes(demo, "2026-07"), AFTER_DISCOUNT);
});

const SUMS = ["sumNet", "sumTax", "sumGross"];
const strip = (row, ...suffixes) =>
  SUMS.forEach((key) => suffixes.forEach((suffix) => delete row[key + suffix]));

const POSITION_SHAPES = {
  "only the Accounting sums": (row) => strip(row, "", "ForeignCurrency"),
  "no sums": (row) => strip(row, "", "Accounting", "ForeignCurrency"),
  "sums only in another currency": (row) =>
    SUMS.forEach((key) => {
      row[`${key}ForeignCurrency`] = String(2 * row[key]);
      row[key] = row[`${key}Accounting`] = "0";
    }),
};

for (const [shape, change] of Object.entries(POSITION_SHAPES)) {
  Deno.test(`positions with ${shape} still split the rates`, async () => {
    await using demo = await openBooks((office, contact) => sale(office, contact, DISCOUNTED));
    const tell = (row) => row.objectName === "InvoicePos" && change(row);
    await using variant = await openVariant(demo, { tell });
    assert.deepEqual(await boxes(variant, "2026-07"), AFTER_DISCOUNT);
  });
}

Deno.test("positions without any amount are not guessed at", async () => {
  await using demo = await openBooks((office, contact) => {
    sale(office, contact, DISCOUNTED);
    purchase(office, { positions: DISCOUNTED.positions });
  });
  const tell = (row) =>
    row.objectName.endsWith("Pos") &&
    Object.keys(row).filter((key) => /^(sum|price)/.test(key)).forEach((key) => delete row[key]);
  await using variant = await openVariant(demo, { tell });
  const { accrual } = await variant.call("vat_summarize", { period: "2026-07" });
  assert.deepEqual(booksOf(accrual), { "66 tax": 265 });
  assert.deepEqual(accrual.unplaced, [
    { reason: "no position tells its rate", count: 1, base: "18.49", tax: "2.38" },
  ]);
});

Deno.test("money paid before the supply ends is an advance, on both sides", async () => {
  await using demo = await openBooks((office, contact) => {
    const year = { date: "2025-08-01", deliveryDate: "2025-08-01", deliveryUntil: "2026-07-31" };
    for (const document of [sale(office, contact, year), purchase(office, year)]) {
      office.pay(document, { amount: 23_800, date: "2025-08-15" });
      office.pay(document, { amount: 35_700, date: "2026-06-15" });
      office.pay(document, { date: "2026-10-15" });
    }
    sale(office, contact, { ...year, taxRule: 21, status: 1000 });
  });
  const both = (base) => ({ ...at19(base, base * 0.19), "66 tax": base * 0.19 });
  assert.deepEqual(await boxes(demo, "2025-08"), both(20_000));
  assert.deepEqual(await boxes(demo, "2026-06"), both(30_000));
  assert.deepEqual(await boxes(demo, "2026-07"), { ...both(50_000), "21 base": 100_000 });
  assert.deepEqual(await boxes(demo, "2026-10"), {});
  assert.match(await demo.text("vat_summarize", { period: "2026-06" }), /taxed now as an advance/);
});

Deno.test("Skonto on an advance, and its refund, count when the money moves", async () => {
  await using demo = await openBooks((office, contact) => {
    const invoice = sale(office, contact, { deliveryUntil: "2026-11-30", skontoPercent: 2 });
    office.pay(invoice, { amount: 116_620, date: "2026-07-15", type: "CB" });
    office.addCreditNote({
      contact,
      origin: { kind: "invoice", id: invoice.id },
      date: "2026-08-03",
      status: 1000,
      positions: [{ price: 10_000 }],
    });
  });
  assert.deepEqual(await boxes(demo, "2026-07"), at19(98_000, 18_620));
  assert.deepEqual(await boxes(demo, "2026-08"), at19(-10_000, -1900));
  assert.deepEqual(await boxes(demo, "2026-11"), {});
});

Deno.test("a supply that ends years after its invoice is found", async () => {
  await using demo = await openBooks((office, contact) => {
    const contract = {
      date: "2016-08-01",
      deliveryDate: "2016-08-01",
      deliveryUntil: "2026-07-31",
    };
    sale(office, contact, { ...contract, status: 750, paid: 23_800 });
    sale(office, contact, { ...contract, taxRule: 21, status: 1000 });
  });
  assert.deepEqual(await boxes(demo, "2026-07"), { ...at19(80_000, 15_200), "21 base": 100_000 });
});

Deno.test("without a supply date, or with an end before its start, the sale is not lost", async () => {
  await using demo = await openBooks((office, contact) => {
    sale(office, contact, { status: 1000, payDate: "2026-06-30" }).deliveryDate = null;
    sale(office, contact, { deliveryDate: "2026-07-01", deliveryUntil: "1970-01-01" });
  });
  assert.deepEqual(await boxes(demo, "2026-07"), at19(200_000, 38_000));
});

/** What August's return shows for an invoice over 1,190.00 of July that `settle` closes. */
async function afterShortPayment(settle) {
  await using demo = await openBooks((office, contact) => {
    const invoice = sale(office, contact);
    const pay = (amount) => office.pay(invoice, { amount, date: "2026-08-03", type: "O" });
    settle({ office, contact, invoice, pay });
  });
  const { accrual, cash, warnings } = await demo.call("vat_summarize", { period: "2026-08" });
  const figures = ({ payable, unplaced = [] }) => [payable, ...unplaced.map(({ tax }) => tax)];
  return { accrual: figures(accrual), cash: figures(cash), warnings: warnings.join() };
}

Deno.test("a short payment is Skonto, a fee, or listed with what it would change", async () => {
  const round = await afterShortPayment(({ pay }) => pay(115_430));
  assert.deepEqual([round.accrual, round.cash], [["-5.70"], ["184.30"]]);
  assert.match(round.warnings, /taken as Skonto/);

  const fee = await afterShortPayment(({ pay }) => pay(116_002));
  assert.deepEqual([fee.accrual, fee.cash], [["0.00"], ["190.00"]]);

  const half = await afterShortPayment(({ pay }) => pay(59_500));
  assert.deepEqual([half.accrual, half.cash], [["0.00", "-95.00"], ["95.00", "95.00"]]);

  // 119.00 are credited in July, and 2 % come off the 1,071.00 that are left.
  const credited = await afterShortPayment(({ office, contact, invoice, pay }) => {
    invoice.skontoPercent = 2;
    const origin = { kind: "invoice", id: invoice.id };
    office.addCreditNote({ contact, origin, date: "2026-07-20", positions: [{ price: 10_000 }] });
    pay(104_958);
  });
  assert.deepEqual([credited.accrual, credited.cash], [["-3.42"], ["167.58"]]);
  assert.doesNotMatch(credited.warnings, /taken as/);
});

Deno.test("a rest that is written off later stays open until then", async () => {
  await using demo = await openBooks((office, contact) => {
    const invoice = sale(office, contact, { status: 750, payDate: "2026-07-20" });
    Object.assign(invoice, { status: 1000, payDate: "2026-11-05" });
  });
  const openOn = async (asOf) => (await demo.call("open_item_list", { asOf })).totals.open;
  assert.deepEqual([await openOn("2026-11-04"), await openOn("2026-11-05")], ["595.00", "0.00"]);
});

const LOG = "CheckAccountTransactionLog";
const onLog = (change) => (query, path) =>
  path.endsWith(LOG) && query.has("startDate") && change(query);

const LOG_VARIANTS = {
  "drops startDate": { ask: onLog((query) => query.delete("startDate")) },
  "tests a day long before": { ask: onLog((query) => query.set("startDate", "4000000000")) },
  "names no bank line": {
    tell: (row) => row.objectName === LOG && delete row.checkAccountTransaction,
  },
  "meets a paidAmount without the Skonto": {
    tell: (row) => row.paidAmount === 1190 && (row.paidAmount = 1166.2),
  },
};

for (const [name, variant] of Object.entries(LOG_VARIANTS)) {
  Deno.test(`the cash basis holds where the log ${name}`, async () => {
    await using books = await openBooks((office, contact) => {
      const invoice = sale(office, contact, { date: "2026-06-01", skontoPercent: 2 });
      office.pay(invoice, { amount: 59_500, date: "2026-06-20" });
      office.pay(invoice, { amount: 57_120, date: "2026-07-20", type: "CB" });
      sale(office, contact, { status: 750, paid: 11_900, payDate: "2026-08-05" });
    });
    await using demo = await openVariant(books, variant);
    assert.deepEqual(await boxes(demo, "2026-07", "cash"), at19(48_000, 9120));
    assert.deepEqual(await boxes(demo, "2026-07"), at19(98_000, 18_620));
  });
}

Deno.test("ids that collide across models, and a paid commission that the log lacks", async () => {
  await using demo = await openBooks((office, contact) => {
    const fields = { contact, id: "7", date: "2026-07-10", positions: [{ price: 10_000 }] };
    office.addInvoice({ ...fields, status: 750, paid: 2380 });
    office.addVoucher({ ...fields, status: 750, paid: 1190 });
    const commission = office.addCreditNote({ ...fields, side: "expense", taxRule: 9 });
    Object.assign(commission, {
      status: 1000,
      payDate: "2026-07-20",
      bookingCategory: "PROVISION",
    });
    assert.equal(commission.id, "7");
  });
  const { totals } = await demo.call("profit_summarize");
  assert.deepEqual(totals, { income: "23.80", expenses: "130.90", profit: "-107.10" });
  for (const asOf of [undefined, "2026-08-01"]) {
    const open = async (side) => (await demo.call("open_item_list", { side, asOf })).totals.open;
    assert.deepEqual([await open("receivables"), await open("payables")], ["95.20", "107.10"]);
  }
});

Deno.test("a cancellation that stands at open is owed by nobody", async () => {
  await using demo = await openBooks((office, contact) => {
    office.cancel(sale(office, contact)).status = 200;
  });
  assert.equal((await demo.call("open_item_list")).totals.open, "0.00");
});

Deno.test("deposits, cash, trade tax and entertainment that is booked apart", async () => {
  await using books = await openBooks((office) => {
    const paid = (fields, ...positions) => purchase(office, { status: 1000, positions, ...fields });
    paid({}, { account: "4650", price: 7000 }, { account: "6003", price: 3000 });
    paid({ taxRule: 16 }, { account: "6000", price: 300_000 }, { account: "6001", price: 500 });
    paid({ taxRule: 22, side: "revenue" }, { account: "6002", price: 40_000 });
  });
  const numbers = { 6000: "1525", 6001: "1000", 6002: "4320", 6003: "4654" };
  const fetch = async (url, init) => {
    const text = await (await books.sim.fetch(url, init)).text();
    return Response.json(
      JSON.parse(text, (key, value) => key === "accountNumber" && numbers[value] || value),
    );
  };
  await using demo = await openDemo({ sim: { ...books.sim, fetch } });
  const result = await demo.call("profit_summarize");
  assert.deepEqual(result.totals, { income: "0.00", expenses: "89.00", profit: "-89.00" });
  const amounts = (rows) => rows.map(({ amount }) => amount);
  assert.deepEqual(amounts(result.notDeductible), ["-400.00", "30.00"]);
  assert.deepEqual(amounts(result.neutral), ["-3000.00", "-5.00"]);
});

Deno.test("five years by month come whole", async () => {
  const months = Array.from(
    { length: 60 },
    (_, index) => Temporal.PlainYearMonth.from("2021-01").add({ months: index }).toString(),
  );
  await using demo = await openBooks((office, contact) => {
    for (const month of months) sale(office, contact, { date: `${month}-15` });
  });
  const { groups } = await demo.call("ledger_summarize", { period: "2021..2025" });
  assert.deepEqual(
    tally(groups.map(({ key, net }) => [key, cents(net)])),
    tally(months.map((month) => [month, 100_000])),
  );
});

const lastPaid = ({ ledger }) =>
  ledger.documents.invoice.findLast(({ status, type, payDate, taxRule }) =>
    status === 1000 && type === "RE" && taxRule === 1 && payDate?.startsWith("2026-08")
  );

Deno.test("a kept paid invoice that is paid anew or cancelled shows at once", async () => {
  await using demo = await openDemo({ sim: { invoices: 600 } });
  const { office } = demo.sim;
  const ask = (session) =>
    Promise.all([
      session.call("vat_summarize", { period: "2026-Q3" }),
      session.call("vat_summarize", { period: "2026-Q4" }),
      session.call("open_item_list", { asOf: "2026-10-01" }),
      session.call("ledger_summarize"),
    ]);
  let before = await ask(demo);
  for (const change of [(row) => office.pay(row, { date: "2026-11-02" }), office.cancel]) {
    const invoice = lastPaid(demo.sim);
    const { updated } = invoice;
    office.unpay(invoice);
    change(invoice);
    assert.equal(invoice.updated, updated);
    await using fresh = await openDemo({ sim: demo.sim });
    const after = await ask(demo);
    assert.notDeepEqual(after, before);
    assert.deepEqual(after, await ask(fresh));
    before = after;
  }
});

Deno.test("an edit shows although a row is edited in the future and our clock is ahead", async () => {
  const sim = createDemo({ invoices: 900 });
  const [first, ...others] = sim.ledger.documents.invoice.filter(({ date, status, type }) =>
    date?.startsWith("2026") && status === 1000 && type === "RE"
  );
  others.at(-1).updated = Date.parse("2030-01-01") / 1000;
  await using demo = await openDemo({ sim: { ...sim, now: () => sim.now() + 3_600_000 } });
  const net = async () => cents((await demo.call("ledger_summarize")).totals.net);
  const expected = await net() - first.net + 4242;
  sim.office.edit(first, { positions: [{ price: 4242 }], discount: null });
  assert.equal(await net(), expected);
});

Deno.test("the forecast takes a customer's delay from the log, not from a kept header", async () => {
  await using demo = await openDemo({ sim: { invoices: 600 } });
  const { office } = demo.sim;
  const contact = office.addContact({ name: "Späte Zahler GmbH" });
  const paid = sale(office, contact, { timeToPay: 0, status: 1000 });
  paid.updated = Date.parse("2026-07-10") / 1000;
  sale(office, contact, { date: demo.today, timeToPay: 0, positions: [{ price: 90_000_000 }] });
  const before = await demo.call("cash_forecast");
  office.unpay(paid);
  office.pay(paid, { date: "2026-08-10" });
  await using fresh = await openDemo({ sim: demo.sim });
  const after = await demo.call("cash_forecast");
  assert.notDeepEqual(after.weeks, before.weeks);
  assert.deepEqual(after, await fresh.call("cash_forecast"));
});

Deno.test("a part payment that the header states as zero is taken from the log", async () => {
  await using books = await openBooks((office, contact) => sale(office, contact, { status: 750 }));
  await using demo = await openVariant(books, { tell: (row) => row.paidAmount &&= 0 });
  assert.equal((await demo.call("open_item_list")).totals.open, "595.00");
});
