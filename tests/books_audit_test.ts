import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import { assertShort } from "./support/short_report.ts";

const EMPTY = { invoices: 0 };
const PLANTED = {
  duplicate_voucher: "duplicate_voucher",
  number_gap: "number_gap",
  voucher_without_file: "missing_file",
  old_draft: "old_draft",
  missing_monthly_bill: "missing_bill",
  foreign_supplier_without_reverse_charge: "reverse_charge",
  eu_sale_without_vat_id: "eu_vat_id",
};

const listed = (demo, check, args) => demo.walk("books_audit", { check, ...args });
const idsOf = async (...args) => (await listed(...args)).map(({ id }) => id).sort();
const costs = (price, account = "4964") => ({ positions: [{ price, account }] });

for (const sim of [{ seed: 1 }, { seed: 2, invoices: 1500 }, { seed: 3, system: "migrated" }]) {
  Deno.test(`it finds what was planted and nothing else: ${JSON.stringify(sim)}`, async () => {
    await using demo = await openDemo({ sim });
    const { findings: planted, matches } = demo.sim.ledger.truth;
    const { verdict, findings } = await assertShort(demo, "books_audit");
    assert.equal(verdict, "fix_errors");
    const severities = findings.map(({ severity }) =>
      ["error", "warning", "note"].indexOf(severity)
    );
    assert.deepEqual(severities, severities.toSorted());
    const found = Object.fromEntries(findings.map((finding) => [finding.check, finding]));
    for (const [type, check] of Object.entries(PLANTED)) {
      const expected = planted.filter((row) => row.type === type)
        .map(({ documents, detail }) => detail ?? documents.at(-1).id).sort();
      const records = (await listed(demo, check)).map(({ id, number, name }) =>
        id ?? number ?? name
      );
      assert.deepEqual([records.sort(), found[check].count], [expected, expected.length], check);
    }
    const lines = (paying) =>
      matches.filter(({ documents }) => documents.length > 0 === paying).map((row) =>
        row.transactionId
      ).sort();
    assert.deepEqual(await idsOf(demo, "missing_receipt"), lines(false));
    assert.deepEqual(await idsOf(demo, "unbooked_payment"), lines(true));
    const known = [
      ...Object.values(PLANTED),
      "missing_receipt",
      "unbooked_payment",
      "e_invoice_duty",
    ];
    assert.deepEqual(Object.keys(found).filter((check) => !known.includes(check)), []);
    assert.equal((await demo.call("books_audit", { period: "2025-Q2" })).verdict, "clean");
  });
}

Deno.test("books with many flaws and long names still get a short verdict", async () => {
  await using demo = await openDemo({ sim: { invoices: 1500 }, now: "2027-02-01" });
  const { addContact, addInvoice, addTransaction, addVoucher } = demo.sim.office;
  for (let n = 0; n < 30; n++) {
    const name = `Überseeische Großhandelsgesellschaft für Küchenzubehör Nr. ${n} mbH & Co. KG`;
    const contact = addContact({ name, address: { country: "at" } });
    const number = `2027/${n}/8f3a-77c1-90be-4d12-a6f0-5521-c9e4-03b7`;
    for (const add of [addVoucher, addVoucher, addInvoice, addInvoice]) {
      add({ contact, number, ...costs(999_999) });
    }
    for (const _ of [1, 2]) addInvoice({ contact, taxRule: 21, ...costs(999_999) });
    addTransaction({ name, purpose: number, amount: -n - 1 });
  }
  const { findings } = await assertShort(demo, "books_audit");
  assert.ok(findings.length >= 12);
  assert.equal(findings.find(({ check }) => check === "duplicate_invoice").count, 30);
});

Deno.test("an empty account is clean, and a bad period is an error", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { verdict, findings, period } = await demo.call("books_audit");
  assert.deepEqual([verdict, findings, period], ["clean", [], "2025-12-01..2026-12-15"]);
  assert.match(await demo.fails("books_audit", { period: "2026-13" }), /2026-Q3/);
});

Deno.test("a number that an invoice of another year holds is no gap", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const bill = (number, date) => demo.sim.office.addInvoice({ number, date, ...costs(100) });
  for (const number of ["RE-101", "RE-103", "RE-103"]) bill(number, "2026-11-02");
  const gaps = async () =>
    (await listed(demo, "number_gap", { period: "2026-11" })).map((gap) => gap.number);
  assert.deepEqual(await gaps(), ["RE-102"]);
  bill("RE-102", "2016-11-02");
  assert.deepEqual(await gaps(), []);
  assert.deepEqual((await listed(demo, "duplicate_number")).map((row) => row.number), ["RE-103"]);
});

Deno.test("§ 13b is missed for services from abroad, not for hotels or German VAT IDs", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { addContact, addVoucher } = demo.sim.office;
  const abroad = addContact({ name: "Alpenblick", address: { country: "at" } });
  const untaxed = { taxRule: 10, ...costs(5000) };
  const flagged = [
    addVoucher({ contact: abroad, ...untaxed }),
    addVoucher({ supplierName: "Adwerk", vatId: "IE 9999999XX", ...costs(5000) }),
    addVoucher({ supplierName: "Cloudy", currency: "USD", ...untaxed }),
    addVoucher({ supplierName: "Cloudy Inc.", ...untaxed }),
  ];
  addVoucher({ contact: abroad, ...untaxed, ...costs(9000, "4670") });
  addVoucher({ contact: abroad, ...untaxed, taxRule: 14 });
  addVoucher({ contact: abroad, vatId: "DE999999999", ...costs(5000) });
  addVoucher({ supplierName: "Postfiliale", ...untaxed });
  assert.deepEqual(await idsOf(demo, "reverse_charge"), flagged.map(({ id }) => id));
});

Deno.test("an EU sale needs a foreign VAT ID, unless it was cancelled", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { addContact, addInvoice, cancel } = demo.sim.office;
  const sell = (fields) =>
    addInvoice({
      contact: addContact({ name: "Atelier", ...fields }),
      taxRule: 21,
      date: "2026-11-02",
      ...costs(5000),
    });
  const flagged = [sell(), sell({ vatId: "DE999999999" })];
  const parentId = sell({ vatId: "ATU99999999" }).contactId;
  sell({ name: null, lastName: "Muster", parentId });
  cancel(sell());
  assert.deepEqual(
    await idsOf(demo, "eu_vat_id", { period: "2026-11" }),
    flagged.map(({ id }) => id),
  );
});

Deno.test("a draft voucher or a transfer to an own account explains a bank line", async () => {
  await using demo = await openDemo({ sim: EMPTY });
  const { addBankAccount, addTransaction, addVoucher } = demo.sim.office;
  const savings = addBankAccount({ iban: "DE02120300000000202051" });
  addTransaction({ amount: -50000, iban: savings.iban, purpose: "Umbuchung" });
  addTransaction({ amount: 50000, accountId: savings.id, purpose: "Umbuchung" });
  const line = addTransaction({ amount: -11900, name: "KOPIERLADEN" });
  assert.deepEqual(await idsOf(demo, "missing_receipt"), [line.id]);
  const draft = addVoucher({ supplierName: "Kopierladen", status: 50, ...costs(10000) });
  const { verdict, findings: [{ check, records }] } = await demo.call("books_audit");
  assert.deepEqual([verdict, check, records[0].relatedId], [
    "tidy_up",
    "unbooked_payment",
    draft.id,
  ]);
});

Deno.test("the § 19 limits are watched on money received", async () => {
  await using demo = await openDemo({ sim: { ...EMPTY, smallBusiness: true } });
  const earn = (euros, date, status = 1000) =>
    demo.sim.office.addInvoice({ date, status, ...costs(euros * 100) });
  const found = async () =>
    (await demo.call("books_audit", { period: "2026" })).findings.map((
      { check, records: [{ date, amount }] },
    ) => [check, date, amount]);
  earn(20_000, "2026-03-02");
  earn(90_000, "2026-04-01", 200);
  assert.deepEqual(await found(), []);
  earn(6000, "2026-05-04");
  assert.deepEqual(await found(), [["small_business_near", "2026-12-31", "26000.00"]]);
  earn(75_000, "2026-06-01");
  assert.deepEqual(await found(), [["small_business_limit", "2026-06-01", "101000.00"]]);
  earn(25_001, "2025-06-02");
  assert.deepEqual(await found(), [["small_business_limit", "2026-01-01", "25001.00"]]);
});

Deno.test("e-invoices are due from 2027 above 800,000 of turnover, and from 2028 for all", async () => {
  await using demo = await openDemo({ sim: EMPTY, now: "2028-02-01" });
  const { addContact, addInvoice } = demo.sim.office;
  const contact = addContact({ name: "Kranich AG" });
  const sell = (date, euros, rest) => addInvoice({ contact, date, ...costs(euros * 100), ...rest });
  const plain = (period) => idsOf(demo, "not_e_invoice", { period });
  sell("2026-06-01", 800_000);
  const [early, late] = [sell("2027-01-11", 500), sell("2028-01-10", 500)];
  sell("2027-01-12", 501, { eInvoice: true });
  sell("2027-01-12", 502, { deliveryDate: "2026-12-30" });
  sell("2027-01-12", 503, { contact: addContact({ lastName: "Muster" }) });
  sell("2027-01-12", 504, { taxRule: 4 });
  sell("2027-01-12", 210);
  assert.deepEqual([await plain("2027"), await plain("2028")], [[], [late.id]]);
  assert.deepEqual(await listed(demo, "e_invoice_duty", { period: "2026" }), []);
  sell("2026-07-01", 1);
  assert.deepEqual(await plain("2027"), [early.id]);
  assert.equal((await listed(demo, "e_invoice_duty", { period: "2026" }))[0].date, "2027-01-01");
});
