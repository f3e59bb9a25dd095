import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import {
  booked,
  booksOf,
  cents,
  forEachCompany,
  openBooks,
  paymentsIn,
  rounded,
  spread,
  sum,
  tally,
  within,
} from "./support/figures.ts";
import { openSales } from "./support/sales.ts";

const QUARTERS = {
  "2026-Q3": ["2026-07-01", "2026-09-30"],
  "2025-Q4": ["2025-10-01", "2025-12-31"],
};
const TAX_FREE = { 2: 43, 3: 41, 4: 48, 5: 60, 17: 45, 18: 45, 19: 45, 21: 21 };

/** Bookkeeping 1.0 hides what `eu` and a purchase outside the EU are, and mixes up exports. */
function isUnplaced({ taxType, side }) {
  return taxType === "eu" || (taxType === "noteu" && side === "expense");
}

/** The days on which a document counts, each with how much of its gross sum has before and after. */
function moments(row, payments, basis) {
  const mayFollowMoney = row.side === "revenue" &&
    (![3, 21].includes(row.taxRule) || isUnplaced(row));
  let paid = 0;
  const instalments = payments.map(({ date, amount }) => [date, paid, paid += amount]);
  if (mayFollowMoney && (basis === "cash" || row.type === "AR")) return instalments;
  const isSupply = row.side === "revenue" && row.type !== "SR" && row.kind !== "credit_note";
  const day = isSupply ? row.deliveryUntil ?? row.deliveryDate : row.date;
  const advances = instalments.filter(([date]) => isSupply && mayFollowMoney && date < day);
  const skonto = payments.filter(({ type }) => type === "CB");
  return [
    ...advances,
    [day, advances.at(-1)?.[2] ?? 0, row.gross],
    ...skonto.map(({ date }) => [date, row.gross, paid]),
  ];
}

/** A discount goes by net share, and each rate is taxed on the rest, as far as the header agrees. */
function ratesOf(row) {
  if (!row.discount) return row.byRate;
  const fit = (parts, total) =>
    spread(total - sum(parts, (part) => part), parts).map((rest, index) => parts[index] + rest);
  const rates = [...Map.groupBy(row.positions, (position) => position.taxRate)];
  const nets = fit(rates.map(([, own]) => sum(own, (position) => position.net)), row.net);
  const taxes = fit(rates.map(([rate], index) => rounded(nets[index] * rate / 100)), row.tax);
  return nets.map((net, index) => ({ tax: taxes[index], gross: net + taxes[index] }));
}

/** The net and tax at each rate that `amount` of the gross sum holds. */
function ratesIn(row, amount) {
  const parts = ratesOf(row);
  const shares = spread(amount, parts.map((part) => part.gross));
  return parts.map((part, index) => {
    const tax = rounded(shares[index] * part.tax / part.gross);
    return { net: shares[index] - tax, tax };
  });
}

function boxesOf({ taxRule, taxType, vatId }, { rate, net, tax }) {
  const own = rounded(net * 0.19);
  if (taxRule === 1) {
    return [[`${rate === 19 ? 81 : 86} base`, net], [`${rate === 19 ? 81 : 86} tax`, tax]];
  }
  if (taxRule in TAX_FREE) return [[`${taxType === "noteu" ? 45 : TAX_FREE[taxRule]} base`, net]];
  if (taxRule === 9) return [["66 tax", tax]];
  if (taxRule === 8) return [["89 base", net], ["89 tax", own], ["61 tax", own]];
  if (![12, 13, 14].includes(taxRule)) return [];
  const base = taxRule === 14 || (taxRule === 13 && vatId) ? 46 : 84;
  return [[`${base} base`, net], [`${base + 1} tax`, own], ["67 tax", taxRule === 13 ? 0 : own]];
}

function expectedReturn(ledger, period, basis) {
  const paymentsOf = paymentsIn(ledger);
  const [pairs, doubtful] = [[], []];
  for (const row of booked(ledger)) {
    for (const [day, ...amounts] of moments(row, paymentsOf(row), basis)) {
      if (!within(day, period)) continue;
      const [before, after] = amounts.map((amount) => ratesIn(row, amount));
      row.byRate.forEach(({ rate }, index) => {
        const [net, tax] = ["net", "tax"].map((key) =>
          row.sign * (after[index][key] - before[index][key])
        );
        if (isUnplaced(row)) doubtful.push(net);
        else pairs.push(...boxesOf(row, { rate, net, tax }));
      });
    }
  }
  return { boxes: tally(pairs), unplaced: sum(doubtful, (net) => net) };
}

forEachCompany("the VAT return on both bases", async (demo, ledger) => {
  for (const [period, days] of Object.entries(QUARTERS)) {
    const result = await demo.call("vat_summarize", { period });
    for (const basis of ["accrual", "cash"]) {
      const { boxes, unplaced } = expectedReturn(ledger, days, basis);
      const form = result[ledger.company.smallBusiness ? "accrual" : basis];
      const found = booksOf(form);
      assert.deepEqual(found, boxes, `${period} ${basis}`);
      const tax = (...kzs) => sum(kzs, (kz) => found[`${kz} tax`] ?? 0);
      assert.equal(cents(form.outputVat), tax(81, 86));
      assert.equal(cents(form.inputVat), tax(66));
      assert.equal(cents(form.payable), tax(81, 86, 47, 85, 89) - tax(66, 67, 61));
      assert.equal(sum(form.unplaced ?? [], (row) => cents(row.base)), unplaced);
    }
    const zm = sum(result.zm?.rows ?? [], (row) => cents(row.base));
    const { accrual } = result;
    assert.equal(zm, sum(["41 base", "21 base"], (key) => booksOf(accrual)[key] ?? 0));
  }
});

Deno.test("a box opens into its documents, page by page", async () => {
  await using demo = await openDemo();
  const args = { period: "2026-Q3", basis: "cash" };
  const books = booksOf((await demo.call("vat_summarize", args)).cash);
  for (const [box, field] of [["81", "base"], ["66", "tax"], ["47", "tax"]]) {
    const items = await demo.walk("vat_summarize", { ...args, box: `Kz ${box}`, limit: 9 });
    assert.equal(sum(items, (item) => cents(item[field])), books[`${box} ${field}`]);
  }
  const sales = booked(demo.sim.ledger).filter(({ date }) => within(date, QUARTERS["2026-Q3"]));
  const zm = await demo.walk("vat_summarize", { ...args, box: "zm", limit: 1 });
  const goods = sum(sales, (row) => row.taxRule === 3 ? row.net : 0);
  assert.deepEqual(zm.map(({ vatId, type }) => `${vatId} ${type}`), [
    "NL999999999B01 goods",
    "NL999999999B01 services",
  ]);
  assert.equal(cents(zm[0].base), goods);
  assert.deepEqual(await demo.walk("vat_summarize", { ...args, box: "oss" }), [
    { country: "AT", rate: 20, type: "services", base: "249.17", tax: "49.83" },
  ]);
  assert.match(await demo.fails("vat_summarize", { box: "99" }), /name one of 81, 86/);
});

const sale = (office, contact, price, fields) =>
  office.addInvoice({ contact, date: "2026-07-10", positions: [{ price }], ...fields });
const purchase = (office, price, { position, ...fields }) =>
  office.addVoucher({
    supplierName: "Lieferant",
    date: "2026-07-10",
    positions: [{ price, ...position }],
    ...fields,
  });
const july = async (demo, basis = "accrual", period = "2026-07") =>
  booksOf((await demo.call("vat_summarize", { period, basis }))[basis]);

Deno.test("the form cuts the base to whole euros, and the books do not", async () => {
  await using demo = await openBooks((office, contact) => sale(office, contact, 100_099));
  const { accrual } = await demo.call("vat_summarize", { period: "2026-07" });
  assert.deepEqual(accrual, {
    boxes: [
      { kz: "81", base: "1000.00", tax: "190.00", booksBase: "1000.99", booksTax: "190.19" },
      { kz: "83", tax: "190.00" },
    ],
    outputVat: "190.19",
    inputVat: "0.00",
    payable: "190.19",
  });
});

Deno.test("Skonto corrects both sides when it is taken, and a bank fee corrects nothing", async () => {
  await using demo = await openBooks((office, contact) => {
    const terms = { skontoPercent: 2, skontoDays: 30 };
    const short = { amount: 116_620, date: "2026-08-03", type: "CB" };
    office.pay(sale(office, contact, 100_000, terms), short);
    office.pay(purchase(office, 100_000, {}), short);
    office.pay(sale(office, contact, 10_000, terms), {
      amount: 11_500,
      date: "2026-09-01",
      type: "MTC",
    });
  });
  assert.deepEqual(await july(demo), { "81 base": 110_000, "81 tax": 20_900, "66 tax": 19_000 });
  assert.deepEqual(await july(demo, "accrual", "2026-08"), {
    "81 base": -2000,
    "81 tax": -380,
    "66 tax": -380,
  });
  assert.deepEqual(await july(demo, "cash", "2026-08"), {
    "81 base": 98_000,
    "81 tax": 18_620,
    "66 tax": -380,
  });
  const { accrual, cash, warnings } = await demo.call("vat_summarize", { period: "2026-09" });
  assert.deepEqual([accrual.payable, cash.payable], ["0.00", "19.00"]);
  assert.match(warnings.join(), /taken as a bank fee/);
});

Deno.test("each kind of document counts on its own day", async () => {
  await using demo = await openBooks((office, contact) => {
    sale(office, contact, 100, { date: "2025-08-01", deliveryUntil: "2026-07-31" });
    sale(office, contact, 1000, { date: "2026-11-02", deliveryDate: "2026-07-20" });
    sale(office, contact, 10_000, { deliveryDate: "2026-06-30" });
    sale(office, contact, 200_000, {
      type: "AR",
      date: "2026-05-04",
      status: 750,
      payDate: "2026-07-01",
    });
    office.cancel(sale(office, contact, 7, { type: "AR" }), { date: "2026-07-11" });
    office.cancel(sale(office, contact, 900, { deliveryDate: "2026-09-01" }), {
      date: "2026-07-12",
    });
    sale(office, contact, 300, { taxRule: 3, date: "2026-09-15", deliveryDate: "2026-06-03" });
    sale(office, contact, 400, { taxRule: 21, date: "2026-08-15", deliveryDate: "2026-07-03" });
    purchase(office, 1000, { date: "2026-06-20", deliveryDate: "2026-07-02" });
    purchase(office, 10_000, { deliveryUntil: "2027-06-30", status: 1000 });
    purchase(office, 100_000, { deliveryDate: "2026-08-01" });
    purchase(office, 500, { taxRule: 14, date: "2026-08-01", deliveryDate: "2026-07-31" });
    purchase(office, 600, { taxRule: 12, deliveryDate: "2026-06-30" });
  });
  const either = {
    "41 base": 300,
    "21 base": 400,
    "66 tax": 2090,
    "46 base": 500,
    "47 tax": 95,
    "84 base": 600,
    "85 tax": 114,
    "67 tax": 209,
  };
  assert.deepEqual(await july(demo), { ...either, "81 base": 101_100, "81 tax": 19_209 });
  assert.deepEqual(await july(demo, "cash"), { ...either, "81 base": 100_000, "81 tax": 19_000 });
});

Deno.test("old instalments, old invoices and payments that the log lacks are found", async () => {
  await using demo = await openBooks((office, contact) => {
    const slow = sale(office, contact, 100_000, { date: "2025-01-10", skontoPercent: 2 });
    office.pay(slow, { amount: 2380, date: "2025-02-01" });
    office.pay(slow, { date: "2026-07-05" });
    sale(office, contact, 1000, { date: "2019-03-01", status: 1000, payDate: "2026-07-06" });
    Object.assign(sale(office, contact, 100, { date: "2026-06-01" }), {
      status: 1000,
      paid: 119,
      payDate: "2026-07-07",
    });
  });
  assert.deepEqual(await july(demo), {});
  assert.deepEqual(await july(demo, "cash"), { "81 base": 99_100, "81 tax": 18_829 });
});

Deno.test("a mix that looks like 7 %, import VAT and goods at 7 % find their boxes", async () => {
  await using demo = await openBooks((office, contact) => {
    sale(office, contact, 0, { positions: [{ price: 7000 }, { price: 12_000, taxRate: 0 }] });
    purchase(office, 0, {
      positions: [{ price: 1000 }, { price: 5700, taxRate: 0, account: "1588" }],
    });
    purchase(office, 10_000, { taxRule: 8, position: { taxRate: 7 } });
  });
  assert.deepEqual(await july(demo), {
    "81 base": 7000,
    "81 tax": 1330,
    "93 base": 10_000,
    "93 tax": 700,
    "66 tax": 190,
    "61 tax": 700,
    "62 tax": 5700,
  });
});

Deno.test("what cannot be placed is listed", async () => {
  await using demo = await openBooks((office, contact) => {
    sale(office, contact, 0, { positions: [{ price: 100, taxRate: 0 }] });
    sale(office, contact, 200, { taxRule: 3, taxType: "eu" });
    sale(office, contact, 0, { taxRule: 3, positions: [{ price: 300, taxRate: 19 }] });
    purchase(office, 400, { position: { taxRate: 20 } });
    const paidTwice = sale(office, contact, 10_000, { date: "2026-06-01" });
    const reminder = office.finalize(office.remind(paidTwice));
    office.pay(reminder, { amount: 500, date: "2026-07-20" });
    office.pay(paidTwice, { amount: 12_019, date: "2026-07-21" });
  });
  const items = await demo.walk("vat_summarize", { period: "2026-07", box: "unplaced" });
  assert.deepEqual(items.map(({ base, tax, note }) => `${base} ${tax} ${note}`), [
    "1.00 0.00 taxable sale at 0 %",
    "2.00 0.00 tax type eu names no box",
    "0.00 0.57 VAT shown on a tax-free sale is owed (§ 14c UStG)",
    "4.00 0.80 20 % is no German rate",
    "5.00 0.00 payment on a reminder",
    "1.00 0.19 more paid than billed",
  ]);
  assert.deepEqual(await july(demo, "cash"), { "81 base": 10_000, "81 tax": 1900, "41 base": 300 });
  assert.match(
    await demo.text("vat_summarize", { period: "2026-07" }),
    /The ZM lacks a customer's VAT ID/,
  );
});

Deno.test("a Kleinunternehmer owes § 13b tax and deducts nothing", async () => {
  await using demo = await openBooks((office, contact) => {
    sale(office, contact, 50_000);
    const abroad = (name, country) => office.addContact({ name, address: { country } });
    purchase(office, 10_000, { taxRule: 13, contact: abroad("Cloud Ltd.", "ie") });
    purchase(office, 20_000, { taxRule: 13, contact: abroad("Cloud Inc.", "us") });
    purchase(office, 100, { taxRule: 13, number: "X-1" });
    purchase(office, 1000, { taxRule: 9 });
  }, { sim: { smallBusiness: true }, env: { SEVDESK_VAT_BASIS: "cash" } });
  const result = await demo.call("vat_summarize", { period: "2026-Q3" });
  assert.equal(result.accrual, undefined);
  assert.deepEqual(booksOf(result.cash), {
    "46 base": 10_000,
    "47 tax": 1900,
    "84 base": 20_100,
    "85 tax": 3819,
  });
  assert.equal(result.cash.payable, "57.19");
  assert.match(result.cash.unplaced[0].reason, /deducts no input VAT/);
  assert.match(result.warnings.join(), /country is unknown for X-1/);
});

Deno.test("a Kleinunternehmer has no basis to choose, unless an invoice shows VAT", async () => {
  let customer;
  await using demo = await openBooks((office, contact) => {
    sale(office, customer = contact, 50_000);
    purchase(office, 10_000, { taxRule: 13 });
  }, { sim: { smallBusiness: true } });
  const summarize = (basis) => demo.call("vat_summarize", { period: "2026-Q3", basis });
  const exempt = await summarize();
  assert.deepEqual([exempt.accrual.payable, exempt.cash], ["19.00", undefined]);
  assert.doesNotMatch(exempt.warnings.join(), /SEVDESK_VAT_BASIS/);
  assert.deepEqual((await summarize("cash")).cash, exempt.accrual);

  const positions = [{ price: 10_000, taxRate: 19 }];
  demo.sim.office.addInvoice({ contact: customer, date: "2026-08-03", taxRule: 1, positions });
  const taxed = await summarize();
  assert.deepEqual([taxed.accrual.payable, taxed.cash.payable], ["38.00", "19.00"]);
  assert.match(taxed.warnings.join(), /SEVDESK_VAT_BASIS/);
});

Deno.test("a filed return shows what has changed since, and its absence fails nothing", async () => {
  await using demo = await openBooks((office, contact) => {
    sale(office, contact, 100_000);
    const period = { from: "2026-07-01", to: "2026-09-30" };
    office.fileVatReturn({ ...period, values: { 81: 100_000, 83: 19_000 } });
    office.fileVatReturn({ ...period, values: { 81: 100 }, testCase: true });
  });
  assert.deepEqual((await demo.call("vat_summarize")).filed.changes, []);
  purchase(demo.sim.office, 10_000, {});
  assert.deepEqual((await demo.call("vat_summarize")).filed.changes, [
    { kz: "66", filed: "0.00", now: "19.00" },
    { kz: "83", filed: "190.00", now: "171.00" },
  ]);
  assert.equal((await demo.call("vat_summarize", { period: "2026-07" })).filed, undefined);
  demo.sim.inject({ match: "GET /VatReport", fault: "refusal" });
  const { accrual, warnings } = await demo.call("vat_summarize");
  assert.equal(accrual.payable, "171.00");
  assert.match(warnings.join(), /did not tell which returns were filed/);
});

Deno.test("deadlines follow the tax profile, and next year's form is provisional", async () => {
  const env = { SEVDESK_VAT_PERIOD: "monthly", SEVDESK_VAT_EXTENSION: "1" };
  await using extended = await openBooks(() => {}, { env });
  const november = await extended.call("vat_summarize");
  assert.deepEqual([november.period, november.deadline], ["2026-11-01..2026-11-30", "2027-01-11"]);
  await using unset = await openBooks(() => {});
  const { deadline, deadlineWithExtension, warnings } = await unset.call("vat_summarize", {
    period: "2027-Q1",
  });
  assert.deepEqual([deadline, deadlineWithExtension], ["2027-04-12", "2027-05-10"]);
  assert.match(warnings[0], /^Provisional/);
});

Deno.test("an invoice and the credit note that offsets it move no money", async () => {
  await using demo = await openBooks((office, contact) => {
    const invoice = sale(office, contact, 10_000);
    const origin = { kind: "invoice", id: invoice.id };
    const note = office.addCreditNote({
      contact,
      origin,
      date: "2026-07-20",
      positions: [{ price: 10_000 }],
    });
    for (const row of [invoice, note]) {
      Object.assign(row, { status: 1000, paid: row.gross, payDate: "2026-07-20" });
    }
    sale(office, contact, 5_000_001, { taxRule: 3 });
  });
  const { accrual, cash, warnings } = await demo.call("vat_summarize");
  for (const form of [accrual, cash]) {
    assert.deepEqual([booksOf(form), form.unplaced], [{ "41 base": 5_000_001 }, undefined]);
  }
  assert.match(warnings.join(), /monthly ZM/);
});

/** 10,000.00 at 19 % and 1,000.00 at 7 %, paid long ago less 3 % Skonto, and ways to credit it. */
async function openSkontoSale() {
  const s = await openSales({ env: { SEVDESK_TIER: "commit" } });
  const invoice = s.office.addInvoice({
    contact: s.firm,
    date: "2026-01-05",
    skontoPercent: 3,
    skontoDays: 10,
    positions: [{ name: "A", price: 10_000_00 }, { name: "B", price: 1000_00, taxRate: 7 }],
  });
  s.office.pay(invoice, { amount: 12_580_90, date: "2026-01-12", type: "CB" });
  return {
    ...s,
    async credit(date, positions) {
      const note = await s.saved("credit_note_create", { invoice: invoice.id, date, positions });
      await s.call("document_finalize", { kind: "credit_note", documents: [note.id] });
      return note;
    },
    async refund({ id }, date, amount) {
      const accountId = s.ledger.bankAccounts[0].id;
      const transaction = s.office.addTransaction({ accountId, date, amount: -amount }).id;
      const payments = [{ kind: "credit_note", document: id, transaction, difference: "skonto" }];
      await s.call("payment_book", { payments });
      assert.equal(s.ledger.documents.credit_note.find((row) => row.id === id).status, 1000);
    },
  };
}

const A_LESS_SKONTO = { "81 base": -9700_00, "81 tax": -1843_00 };
const B_LESS_SKONTO = { "86 base": -970_00, "86 tax": -67_90 };

Deno.test("a full credit note undoes the Skonto of its invoice, refunded or not", async () => {
  await using s = await openSkontoSale();
  const note = await s.credit("2026-10-05");
  assert.equal(note.gross, 12_970_00);
  assert.match(note.result.warnings.join(), /Only 12,?580\.90 .*received.* is 12,?580\.90/);
  const undone = { ...A_LESS_SKONTO, ...B_LESS_SKONTO };
  assert.deepEqual(await july(s, "accrual", "2026-10"), undone);
  await s.refund(note, "2026-11-05", 12_580_90);
  assert.deepEqual(await july(s, "accrual", "2026-10"), undone);
  assert.deepEqual(await july(s, "accrual", "2026-11"), {});
  assert.deepEqual(await july(s, "cash", "2026-11"), undone);
  assert.equal((await s.call("profit_summarize", { period: "2026" })).totals.profit, "0.00");
});

Deno.test("a partial credit note undoes its share of the Skonto when that is kept back", async () => {
  await using s = await openSkontoSale();
  const note = await s.credit("2026-09-05", [{ name: "A" }]);
  assert.match(note.result.warnings.join(), /refund is 11,?543\.00/);
  await s.refund(note, "2026-10-05", 11_543_00);
  await s.credit("2026-11-05", [{ name: "B" }]);
  assert.deepEqual(await july(s, "accrual", "2026-Q3"), {
    "81 base": -10_000_00,
    "81 tax": -1900_00,
  });
  assert.deepEqual(await july(s, "accrual", "2026-10"), { "81 base": 300_00, "81 tax": 57_00 });
  assert.deepEqual(await july(s, "accrual", "2026-11"), B_LESS_SKONTO);
});

Deno.test("a credit note finds the Skonto in one page of the payment log", async () => {
  await using s = await openSkontoSale();
  for (let count = 0; count < 400; count++) {
    const positions = [{ price: 100_00 }];
    s.office.addInvoice({ contact: s.firm, date: "2026-03-02", status: 1000, positions });
  }
  const note = await s.credit("2026-10-05");
  assert.match(note.result.warnings.join(), /Only 12,?580\.90 .*received/);
  const pages = s.sim.requests.filter(({ path }) => path === "/CheckAccountTransactionLog");
  // Once for the plan, and once when it is checked again.
  assert.deepEqual(pages.map(({ rows }) => rows), [250, 250]);
});

Deno.test("a credit note for just what was received leaves the Skonto alone", async () => {
  await using s = await openSkontoSale();
  const note = await s.credit("2026-10-05", [{ name: "A", price: 9700 }, {
    name: "B",
    price: 970,
  }]);
  assert.deepEqual(note.result.warnings, []);
  assert.deepEqual(await july(s, "accrual", "2026-10"), { ...A_LESS_SKONTO, ...B_LESS_SKONTO });
});
