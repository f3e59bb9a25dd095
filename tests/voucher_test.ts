import { assert } from "./support/assert.ts";
import { BY_PAGE, personAt } from "./support/page.ts";
import { openDesk } from "./support/receipt_desk.ts";
import {
  BUYER,
  cii,
  facturX,
  pdf,
  photo,
  SELLER,
  ubl,
} from "../scripts/support/samples/receipts.js";

const book = (desk, ...vouchers) => desk.call("voucher_book", { vouchers });
const refusal = (desk, ...vouchers) => desk.fails("voucher_book", { vouchers });
/** The voucher that one wish leaves in the books. */
const booked = async (desk, wish) => desk.voucher((await book(desk, wish)).items[0].id);
const linesOf = ({ positions }) =>
  positions.map(({ account, taxRate, gross }) => [account, taxRate, gross]);
const paymentsOf = (desk, { id }) =>
  desk.ledger.payments.filter((row) => row.kind === "voucher" && row.documentId === id)
    .map(({ amount, date, type }) => [amount, date, type]);
const fileOf = (desk, { fileId }) => desk.ledger.files.find(({ id }) => id === fileId).content;

const TAXI = {
  supplier: "Taxi Hansen",
  number: "Q-17",
  date: "2026-12-03",
  account: "4670",
  positions: [{ gross: 21.4, taxRate: 7 }],
};

Deno.test("30 receipts go from folder to paid in 2 calls and 1 approval", async () => {
  await using desk = await openDesk();
  const accounts = ["4930", "4920", "4600", "4940", "4210"];
  const sellers = ["Ahorn", "Birke", "Eiche", "Linde", "Ulme"].map((name, index) => {
    const seller = { name: `${name} GmbH`, vatId: `DE99999920${index}`, country: "DE" };
    return { seller, contact: desk.supplier(seller, { account: accounts[index] }) };
  });
  const wanted = [];
  for (let index = 0; index < 30; index++) {
    const { seller, contact } = sellers[index % 5];
    const [number, net] = [`R-2026-${4100 + index}`, 10000 + 700 * index];
    const content = [facturX, ubl, cii][index % 3]({ number, seller, lines: [{ net, rate: 19 }] });
    await desk.put({ [`Dezember/${number}.${index % 3 ? "xml" : "pdf"}`]: content });
    const gross = Math.round(net * 1.19);
    const line = desk.line({ name: seller.name.toUpperCase(), purpose: number, amount: -gross });
    const base64 = (await new Blob([content]).bytes()).toBase64();
    wanted.push({ contact, number, net, gross, line, base64, account: accounts[index % 5] });
  }

  const { items } = await desk.call("receipt_parse", { files: ["Dezember"] });
  const reads = desk.sim.requests.length;
  const result = await book(desk, ...items.map(({ proposal }) => proposal));

  assert.deepEqual([result.status, desk.forms.length], ["done", 1]);
  for (const [index, { contact, number, net, gross, line, base64, account }] of wanted.entries()) {
    const voucher = desk.voucher(result.items[index].id);
    assert.partialDeepStrictEqual(voucher, {
      number,
      net,
      gross,
      status: 1000,
      paid: gross,
      side: "expense",
      taxRule: 9,
      contactId: contact.id,
      date: "2026-12-01",
      paymentDeadline: "2026-12-31",
    });
    assert.deepEqual(linesOf(voucher), [[account, 19, gross]]);
    assert.deepEqual(paymentsOf(desk, voucher), [[-gross, "2026-12-08", "N"]]);
    assert.deepEqual([line.status, fileOf(desk, voucher)], [400, { base64 }]);
  }
  assert.equal(desk.writes().length, 90);
  assert.ok(
    reads <= 25 && desk.sim.requests.length - reads <= 120 + 60,
    `${reads} of ${desk.sim.requests.length}`,
  );

  const before = desk.sim.snapshot();
  const again = await desk.call("receipt_parse", { files: ["Dezember"] });
  assert.ok(again.items.every(({ status, proposal }) => status === "in_books" && !proposal));
  const twice = await book(desk, ...items.map(({ file }) => ({ file })));
  assert.deepEqual(twice.items.map(({ id }) => id), result.items.map(({ id }) => id));
  assert.deepEqual([desk.sim.snapshot(), desk.forms.length], [before, 1]);
});

Deno.test("an e-invoice needs only its name, whatever kind it is", async () => {
  await using desk = await openDesk();
  desk.supplier();
  const cloud = { name: "Cloudwerk Ireland Ltd", vatId: "IE9999999X", country: "IE" };
  const hotel = { name: "Hotel Donaublick", vatId: "ATU99999999", country: "AT" };
  desk.supplier(cloud, { account: "4964", taxRule: 14 });
  await desk.put({
    "mixed.xml": ubl({ number: "1", lines: [{ net: 1005, rate: 19 }, { net: 333, rate: 7 }] }),
    "minimum.pdf": facturX({ number: "2", minimum: true, lines: [{ net: 700, rate: 7 }] }),
    "credit.xml": ubl({ number: "3", typeCode: "381" }),
    "skonto.xml": ubl({ number: "4", terms: "3% Skonto bis 10.12.2026, 30 Tage netto" }),
    "cloud.xml": cii({ seller: cloud, lines: [{ net: 4900, rate: 0, category: "AE" }] }),
    "hotel.xml": cii({ seller: hotel, lines: [{ net: 20000, rate: 10 }] }),
    "self-billed.xml": cii({ typeCode: "389", seller: BUYER, buyer: hotel }),
  });
  const mixed = await booked(desk, { file: "mixed.xml" });
  assert.deepEqual(linesOf(mixed), [["4930", 19, 1196], ["4930", 7, 356]]);
  assert.deepEqual([mixed.status, mixed.net, mixed.tax], [100, 1338, 214]);
  assert.deepEqual(linesOf(await booked(desk, { file: "minimum.pdf" })), [["4930", 7, 749]]);

  const refund = await booked(desk, {
    file: "credit.xml",
    transaction: desk.line({ amount: 11900 }).id,
  });
  assert.partialDeepStrictEqual(refund, { side: "expense", gross: -11900, status: 1000 });
  const skonto = await booked(desk, {
    file: "skonto.xml",
    transaction: desk.line({ amount: -11543 }).id,
  });
  assert.deepEqual([skonto.status, paymentsOf(desk, skonto)], [1000, [[
    -11543,
    "2026-12-08",
    "CB",
  ]]]);

  assert.partialDeepStrictEqual(await booked(desk, { file: "cloud.xml" }), {
    taxRule: 14,
    gross: 4900,
  });
  const abroad = await booked(desk, { file: "hotel.xml", account: "Reisekosten" });
  assert.partialDeepStrictEqual(abroad, {
    taxRule: 10,
    tax: 0,
    gross: 22000,
    supplierName: hotel.name,
  });
  const earned = await booked(desk, { file: "self-billed.xml", account: "8400" });
  assert.partialDeepStrictEqual(earned, { side: "revenue", taxRule: 1, gross: 11900 });
});

Deno.test("what the facts do not decide or allow is named, and nothing is written", async () => {
  await using desk = await openDesk();
  const contact = desk.supplier();
  const old = { contact, date: "2026-12-01", positions: [{ account: "4600", price: 10000 }] };
  desk.office.addVoucher({ ...old, number: "MB-9" });
  await desk.put({
    "a.xml": ubl(),
    "a.pdf": facturX(),
    "nine.xml": ubl({ number: "MB-9", lines: [{ net: 20000, rate: 19 }] }),
    "theirs.xml": ubl({ buyer: { ...BUYER, vatId: "DE999999555" } }),
    "ours.xml": ubl({ seller: BUYER, buyer: SELLER }),
    "bon.png": photo(),
  });
  const free = [{ gross: 20, taxRate: 0 }];
  const cases = [
    [[{ file: "a.xml" }], /earlier vouchers went to 4600 Werbekosten and 4930/],
    [[{ file: "a.xml", account: "4930" }, { file: "a.pdf", account: "4930" }], /same as item 1/],
    [[{ file: "a.xml", account: "4930", positions: free }], /e-invoice says 119.00 EUR/],
    [[{ file: "nine.xml", account: "4930" }], /may be in the books as voucher/],
    [[{ file: "theirs.xml", account: "4930" }], /another company/],
    [[{ file: "ours.xml", account: "8400" }], /own invoice/],
    [[{ file: "bon.png" }], /Pass supplier, number, date/],
    [[{ file: "gone.pdf" }, { ...TAXI, account: "9999" }], /gone.pdf[^]*No booking account/],
    [[{ ...TAXI, account: "4266" }], /No booking account/],
    [[{ ...TAXI, account: "Erlöse" }], /matches \d+ records/],
    [[{ ...TAXI, positions: free, taxRule: "reverse_charge_eu" }], /does not fit account 4670/],
    [[{ ...TAXI, positions: free, account: "4964" }], /Pass taxRule.*reverse_charge/],
    [[{ ...TAXI, account: "4964", taxRule: "14" }], /takes 0 % here, not 7 %/],
    [[{ ...TAXI, taxRule: "standard" }], /not allowed on this company's expense/],
    [[{ ...TAXI, positions: [{ net: 10, gross: 12, taxRate: 7 }] }], /is 10.70, not its gross/],
    [[{ ...TAXI, paidOn: "2026-12-04" }], /Pass transaction or bankAccount/],
    [[{ ...TAXI, side: "expense", transaction: desk.line({ amount: 2140 }).id }], /must go out/],
    [[{ ...TAXI, currency: "usd", transaction: desk.line({ amount: -90000 }).id }], /EUR per USD/],
    [
      [{ account: "4930", transaction: desk.line({ name: SELLER.name, amount: -11900 }).id }],
      /may be in the books/,
    ],
  ];
  for (const [vouchers, cause] of cases) assert.match(await refusal(desk, ...vouchers), cause);
  assert.deepEqual(desk.writes(), []);
  assert.equal(
    (await booked(desk, { file: "nine.xml", account: "4930", force: true })).gross,
    23800,
  );
});

Deno.test("a draft is created with its file, changed, and then booked once", async () => {
  await using desk = await openDesk();
  const [centre] = desk.ledger.costCentres;
  const cash = desk.office.addBankAccount({ name: "Handkasse", type: "cash" });
  await desk.put({ "Taxi März.png": photo("1"), "besser.png": photo("2") });
  const create = (wish) => desk.call("voucher_create", { vouchers: [wish] });
  const update = (wish) => desk.call("voucher_update", { vouchers: [wish] });
  const [{ id }] =
    (await create({ ...TAXI, file: "Taxi März.png", costCentre: centre.name })).items;
  const draft = desk.voucher(id);
  assert.partialDeepStrictEqual(draft, {
    status: 50,
    supplierName: "Taxi Hansen",
    costCentreId: centre.id,
    tax: 140,
  });
  assert.deepEqual(fileOf(desk, draft), { base64: photo("1").toBase64() });
  assert.equal((await create(TAXI)).items[0].id, id);

  const [position] = draft.positions;
  const renamed = await update({ voucher: "Q-17", number: "Q-18", date: "2026-12-04" });
  assert.deepEqual(renamed.preview.items[0].changes[0], {
    field: "number",
    old: "Q-17",
    new: "Q-18",
  });
  assert.partialDeepStrictEqual(draft, { number: "Q-18", deliveryDate: "2026-12-04", gross: 2140 });
  assert.equal(draft.positions[0].id, position.id);

  const positions = [{ net: 20, taxRate: 7 }, {
    gross: 3,
    taxRate: 0,
    account: "Aufmerksamkeiten",
  }];
  const change = { voucher: id, positions, file: "besser.png" };
  await update(change);
  assert.deepEqual(linesOf(draft), [["4670", 7, 2140], ["4653", 0, 300]]);
  assert.deepEqual(fileOf(desk, draft), { base64: photo("2").toBase64() });
  const sent = desk.writes().length;
  await update(change);
  assert.equal(desk.writes().length, sent);

  await book(desk, { voucher: id, bankAccount: cash.name });
  assert.deepEqual([draft.status, paymentsOf(desk, draft)], [1000, [[
    -2440,
    "2026-12-04",
    "N",
  ]]]);
  assert.equal(desk.ledger.documents.voucher.length, 1);
  assert.match(
    await desk.fails("voucher_update", { vouchers: [{ voucher: id, number: "X" }] }),
    /paid, not a draft/,
  );
});

Deno.test("a draft that holds only the file is completed from the e-invoice", async () => {
  await using desk = await openDesk();
  desk.supplier();
  const draft = desk.office.addVoucher({ status: 50, date: null, positions: [] });
  const content = facturX();
  desk.office.attachFile(draft, {
    name: "a.pdf",
    mime: "application/pdf",
    content: { base64: content.toBase64() },
  });
  await desk.put({ "a.pdf": content });
  const [{ proposal }] = (await desk.call("receipt_parse", { files: ["a.pdf"] })).items;
  assert.equal(await booked(desk, proposal), draft);
  assert.partialDeepStrictEqual(draft, { status: 100, number: "MB-1001", gross: 11900 });
  assert.equal(desk.writes().length, 1);
});

Deno.test("one bill in two files is not booked twice, however each was read", async () => {
  await using desk = await openDesk();
  await desk.put({ "bill.pdf": pdf({ text: "Rechnung" }), "bill.xml": ubl() });
  const exact = { file: "bill.xml", account: "4930" };
  const read = {
    file: "bill.pdf",
    supplier: SELLER.name,
    number: "MB 1001",
    date: "2026-12-01",
    account: "4930",
    positions: [{ gross: 119, taxRate: 19 }],
  };
  const renamed = { ...read, supplier: "Möller Büro" };
  for (const other of [renamed, { ...read, date: "2026-12-02" }]) {
    assert.match(await refusal(desk, other, exact), /number and total of item 1/);
  }
  assert.deepEqual(desk.writes(), []);
  const { items } = await book(desk, exact, { ...renamed, force: true }, {
    ...read,
    file: undefined,
    date: "2026-11-01",
  });
  assert.equal(new Set(items.map(({ id }) => id)).size, 3);
});

Deno.test("a draft is not booked beside another voucher for its invoice", async () => {
  await using desk = await openDesk();
  desk.supplier();
  const draft = desk.office.addVoucher({ status: 50, date: null, positions: [] });
  await desk.put({ "a.pdf": facturX(), "z.xml": ubl() });
  const completed = { voucher: `id:${draft.id}`, file: "a.pdf" };
  assert.match(await refusal(desk, completed, { file: "z.xml" }), /number and total of item 1/);
  await book(desk, { file: "z.xml" });
  assert.match(await refusal(desk, completed), /may be in the books as voucher \d+ \(MB-1001/);
  assert.equal(draft.status, 50);
  assert.equal((await booked(desk, { ...completed, force: true })).status, 100);
});

Deno.test("a paid voucher is corrected and paid again from the same lines", async () => {
  await using desk = await openDesk();
  const contact = desk.supplier();
  const add = (number, fields) =>
    desk.office.addVoucher({
      contact,
      number,
      date: "2026-11-02",
      positions: [{ price: 10000 }],
      ...fields,
    });
  const [split, short, wrong] = ["A-1", "A-2", "A-3"].map((number) => add(number));
  const pay = (voucher, amount, type) =>
    desk.office.pay(voucher, { amount, type, transaction: desk.line({ amount: -amount }) });
  pay(split, 5000);
  pay(split, 6900);
  pay(short, 11662, "CB");
  pay(wrong, 11900);

  await book(desk, { voucher: "A-1", account: "Telefon" });
  assert.deepEqual([split.status, linesOf(split)], [1000, [["4920", 19, 11900]]]);
  assert.deepEqual(paymentsOf(desk, split).map(([amount]) => amount), [-5000, -6900]);

  assert.match(await refusal(desk, { voucher: "A-2", account: "4920" }), /Pass difference/);
  await book(desk, { voucher: "A-2", account: "4920", difference: "skonto" });
  assert.deepEqual([short.status, paymentsOf(desk, short)], [1000, [[-11662, "2026-12-08", "CB"]]]);

  await book(desk, { voucher: "A-3", positions: [{ taxRate: 7 }] });
  assert.partialDeepStrictEqual(wrong, { status: 1000, gross: 11900, tax: 779, paid: 11900 });
  assert.ok(desk.ledger.transactions.every(({ status }) => status === 400));

  const both = add("A-6");
  pay(both, 5000);
  pay(both, 6662, "CB");
  const corrected = { voucher: "A-6", account: "4920", difference: "skonto" };
  assert.match(await refusal(desk, { ...corrected, paidAmount: 50 }), /paid in 2 parts/);
  await book(desk, corrected);
  assert.deepEqual(
    [both.status, linesOf(both), paymentsOf(desk, both).map(([amount, , type]) => [amount, type])],
    [1000, [["4920", 19, 11900]], [[-5000, "N"], [-6662, "CB"]]],
  );

  add("A-4", { status: 1000 }).locked = "2026-11-30";
  add("A-5", { status: 1000, currency: "USD", exchangeRate: 0.9 });
  assert.match(await refusal(desk, { voucher: "A-4", account: "4920" }), /locked/);
  assert.match(await refusal(desk, { voucher: "A-5", account: "4920" }), /revalue/);
});

Deno.test("a bank line without a receipt needs only its account", async () => {
  await using desk = await openDesk();
  const cases = [
    [{ name: "A. Beispiel", amount: -250000 }, { account: "Gehälter" }, ["expense", 10, 250000]],
    [{ name: "Finanzamt", amount: -80000 }, { account: "1780" }, ["expense", 15, 80000]],
    [{ name: "Finanzamt", amount: 12000 }, { account: "1780" }, ["revenue", 15, 12000]],
    [{ purpose: "Entgelt", amount: -990 }, { account: "4970" }, ["expense", 10, 990]],
    [{ name: "Kasko AG", amount: 4000 }, { account: "4360", side: "expense" }, [
      "expense",
      10,
      -4000,
    ]],
  ];
  const lines = cases.map(([line]) => desk.line(line));
  const { items } = await book(
    desk,
    ...cases.map(([, wish], index) => ({ ...wish, transaction: lines[index].id })),
  );
  for (const [index, [, , expected]] of cases.entries()) {
    const { side, taxRule, gross, status, date } = desk.voucher(items[index].id);
    assert.deepEqual([side, taxRule, gross, status, date], [...expected, 1000, "2026-12-08"]);
    assert.equal(lines[index].status, 400);
  }
});

Deno.test("a card payment to a supplier abroad is never taken as untaxed", async () => {
  await using desk = await openDesk();
  const wishes = [
    { supplier: "Sketchly Inc." },
    { supplier: "Sketchly", currency: "USD", positions: [{ gross: 22, taxRate: 0 }] },
  ];
  for (const wish of wishes) {
    const transaction = desk.line({ amount: -1890 }).id;
    const refused = await refusal(desk, { ...wish, account: "4964", transaction });
    assert.match(refused, /Pass taxRule.*reverse_charge/);
  }
});

Deno.test("a USD voucher is converted once, through to paid", async () => {
  await using desk = await openDesk();
  const usd = {
    supplier: "Pixelkit Inc.",
    date: "2026-12-01",
    account: "4964",
    taxRule: "reverse_charge",
    currency: "USD",
    positions: [{ net: 33.33, taxRate: 0 }, { net: 66.67, taxRate: 0 }],
  };
  const sums = ({ status, gross, foreign, paid }) => [status, gross, foreign.gross, paid];

  const line = desk.line({ amount: -9137 });
  const direct = await booked(desk, { ...usd, number: "P-1", transaction: line.id });
  assert.deepEqual([sums(direct), line.status], [[1000, 9137, 10000, 9137], 400]);

  const [{ id }] = (await desk.call("voucher_create", {
    vouchers: [{ ...usd, number: "P-2", exchangeRate: 0.9 }],
  })).items;
  await desk.call("voucher_update", { vouchers: [{ voucher: id, dueDate: "2026-12-20" }] });
  await book(desk, { voucher: id });
  assert.deepEqual(sums(desk.voucher(id)), [100, 9000, 10000, 0]);
  await book(desk, { voucher: id, transaction: desk.line({ amount: -8890 }).id });
  assert.deepEqual(sums(desk.voucher(id)).slice(0, 3), [1000, 9000, 10000]);

  const dayRate = await booked(desk, { ...usd, number: "P-3" });
  assert.ok(dayRate.foreign.gross === 10000 && dayRate.gross !== 10000);

  const seller = { name: "Pixelkit Inc.", country: "US" };
  await desk.put({
    "p4.xml": ubl({
      seller,
      number: "PX-40004",
      currency: "USD",
      lines: [{ net: 5000, rate: 0, category: "O" }],
    }),
  });
  const fourth = desk.line({
    name: "PIXELKIT",
    purpose: "PX-40004",
    amount: -Math.round(dayRate.gross * 0.51),
  });
  const [{ proposal }] = (await desk.call("receipt_parse", { files: ["p4.xml"] })).items;
  const parsed = await booked(desk, proposal);
  assert.deepEqual([sums(parsed), parsed.taxRule], [
    [1000, -fourth.amount, 5000, -fourth.amount],
    12,
  ]);
});

Deno.test("Kleinunternehmer deduct no VAT, and 1.0 takes its own fields", async () => {
  const cloud = { name: "Cloudwerk Ireland Ltd", country: "IE" };
  const expected = [
    [{ smallBusiness: true }, { taxRule: 10, tax: 0 }, { taxRule: 13 }],
    [{ system: "1.0" }, { taxType: "default", tax: 1900 }, { taxType: "eu" }],
    [{ system: "1.0", smallBusiness: true }, { taxType: "ss", tax: 0 }],
  ];
  for (const [sim, domestic, foreign] of expected) {
    await using desk = await openDesk({ sim });
    desk.supplier();
    await desk.put({
      "a.xml": ubl(),
      "b.xml": ubl({ seller: cloud, lines: [{ net: 4900, rate: 0, category: "AE" }] }),
    });
    const voucher = await booked(desk, {
      file: "a.xml",
      transaction: desk.line({ amount: -11900 }).id,
    });
    assert.partialDeepStrictEqual(voucher, { ...domestic, gross: 11900, status: 1000 });
    assert.partialDeepStrictEqual(voucher.positions, [{
      account: "4930",
      legacy: sim.system === "1.0",
    }]);
    const wish = { file: "b.xml", account: "4964" };
    if (foreign) assert.partialDeepStrictEqual(await booked(desk, wish), foreign);
    else assert.match(await refusal(desk, wish), /1.0 has no tax type/);
  }
});

Deno.test("a lost answer is proved from the books, and a failed payment can be made up", async () => {
  await using desk = await openDesk();
  const save = "POST /Voucher/Factory/saveVoucher";
  const wish = { ...TAXI, transaction: desk.line({ amount: -2140 }).id };
  desk.sim.inject({ match: save, fault: "drop_after" });
  desk.sim.inject({ match: /bookAmount/, fault: "refusal" });
  const [first] = (await book(desk, wish)).items;
  assert.deepEqual([first.status, desk.voucher(first.id).status], ["failed", 100]);
  await desk.call("voucher_book", { vouchers: [wish], idempotencyKey: "second try" });
  assert.deepEqual(desk.ledger.documents.voucher.map(({ status }) => status), [1000]);

  desk.sim.inject({ match: save, fault: "drop_after" });
  assert.equal((await book(desk, { voucher: first.id, account: "4900" })).status, "done");
  desk.sim.inject({ match: save, fault: "drop_before" });
  assert.equal((await book(desk, { voucher: first.id, account: "4670" })).status, "unknown");
  desk.sim.inject({ match: save, fault: "drop_before" });
  assert.equal((await book(desk, { ...TAXI, number: "Q-99" })).status, "unknown");
});

Deno.test("the page shows each receipt, and a file that changed is not uploaded", async () => {
  await using desk = await openDesk(BY_PAGE);
  const script = pdf({ text: "<script>" });
  await desk.put({
    "bon.png": photo(),
    "a.pdf": script,
    "a.xml": ubl({ seller: { ...SELLER, name: "&lt;b>" } }),
  });
  const vouchers = [{ ...TAXI, file: "bon.png" }, { ...TAXI, number: "Q-18", file: "a.pdf" }, {
    file: "a.xml",
    account: "4930",
  }];
  const { approvalUrl } = await book(desk, ...vouchers);
  const person = personAt(desk.web);
  const receipt = (position) => `${approvalUrl}/receipt/${position}`;
  assert.match((await person.send(receipt(0))).html, /type="password"/);

  const html = await person.open(approvalUrl);
  for (const position of [0, 1, 2]) assert.ok(html.includes(new URL(receipt(position)).pathname));
  assert.ok(!html.includes("<b>"));
  const types = await Promise.all(
    [0, 1, 2].map(async (position) =>
      (await person.send(receipt(position))).headers.get("content-type")
    ),
  );
  assert.deepEqual(types, ["image/png", "application/pdf", "text/plain; charset=utf-8"]);
  assert.equal((await person.send(receipt(3))).status, 404);

  await desk.put({ "bon.png": photo("swapped") });
  assert.match((await person.send(receipt(0))).html, /has changed/);
  await person.press(approvalUrl);
  assert.equal((await book(desk, ...vouchers)).status, "approval_pending");
  assert.deepEqual(desk.writes(), []);

  desk.sim.inject({ match: /saveVoucher/, before: () => desk.put({ "bon.png": photo("again") }) });
  await person.press(approvalUrl);
  const { items } = await book(desk, ...vouchers);
  assert.deepEqual(fileOf(desk, desk.voucher(items[0].id)), {
    base64: photo("swapped").toBase64(),
  });
});

Deno.test("a plan of 200 vouchers reads in bulk and fits the answer", async () => {
  await using desk = await openDesk({ sim: { invoices: 200 } });
  const vouchers = Array.from({ length: 200 }, (_, index) => ({
    ...TAXI,
    number: `Q-${index}`,
    transaction: desk.line({ name: "Taxi Hansen", amount: -2140 }).id,
  }));
  const { status } = await desk.call("voucher_book", { vouchers, dryRun: true });
  assert.equal(status, "dry_run");
  assert.ok(desk.sim.requests.length <= 12, `${desk.sim.requests.length} requests`);
});

Deno.test("a supplier's name finds a contact by whole words only", async () => {
  await using desk = await openDesk();
  const contact = desk.office.addContact({ name: "Dünental Immobilien AG" });
  const shop = await booked(desk, { ...TAXI, supplier: "OBI" });
  const known = await booked(desk, { ...TAXI, supplier: "duenental", number: "Q-18" });
  assert.deepEqual([shop.contactId, shop.supplierName, known.contactId], [null, "OBI", contact.id]);
});

Deno.test("a bank line that pays an open invoice is not booked as a second sale", async () => {
  await using desk = await openDesk();
  const contact = desk.office.addContact({ name: "Nordlicht GmbH" });
  const invoice = desk.office.addInvoice({
    contact,
    date: "2026-12-01",
    positions: [{ price: 10000 }],
  });
  const line = desk.line({ name: contact.name, purpose: invoice.number, amount: 11900 });
  const sale = { transaction: line.id, account: "8400", positions: [{ taxRate: 19 }] };
  assert.match(await refusal(desk, sale), new RegExp(`seems to pay invoice ${invoice.number}`));
  assert.equal(desk.writes().length, 0);
  assert.equal((await booked(desk, { ...sale, force: true })).tax, 1900);
});

Deno.test("a bank line is no taxable sale without its rate", async () => {
  await using desk = await openDesk();
  const sale = { transaction: desk.line({ name: "Markt", amount: 11900 }).id, account: "8400" };
  assert.match(await refusal(desk, sale), /Pass its VAT rate/);
  assert.match(await refusal(desk, { ...sale, taxRule: "standard" }), /Pass its VAT rate/);
});

Deno.test("money that comes in on an expense account is a refund", async () => {
  await using desk = await openDesk();
  const refund = {
    transaction: desk.line({ name: "Papier AG", amount: 5950 }).id,
    account: "4930",
  };
  const positive = { ...refund, positions: [{ gross: 59.5, taxRate: 19 }] };
  assert.match(await refusal(desk, positive), /for a refund, pass negative amounts/);
  const voucher = await booked(desk, { ...refund, positions: [{ taxRate: 19 }] });
  assert.partialDeepStrictEqual(voucher, {
    side: "expense",
    gross: -5950,
    tax: -950,
    status: 1000,
  });
});

Deno.test("an exchange rate that is upside down is refused", async () => {
  await using desk = await openDesk();
  const bill = (currency, gross, exchangeRate) => ({
    ...TAXI,
    ...{ account: "4964", taxRule: "reverse_charge", currency, exchangeRate },
    positions: [{ gross, taxRate: 0 }],
  });
  const transaction = desk.line({ amount: -1873 }).id;
  assert.match(await refusal(desk, { ...bill("USD", 20, 1.0872), transaction }), /is USD per EUR/);
  assert.match(await refusal(desk, bill("JPY", 16200, 162)), /at 162 EUR per JPY/);
  assert.equal((await booked(desk, { ...bill("USD", 20, 0.92), transaction })).gross, 1840);
});

Deno.test("a part payment, or a line for several bills, sets no exchange rate", async () => {
  await using desk = await openDesk();
  const bill = {
    ...TAXI,
    ...{ account: "4964", taxRule: "reverse_charge", currency: "USD" },
    positions: [{ gross: 1000, taxRate: 0 }],
  };
  const by = (amount, purpose) => ({ transaction: desk.line({ amount, purpose }).id });
  for (const paid of [by(-51600), by(-129000), by(-80000, "Anzahlung")]) {
    assert.match(await refusal(desk, { ...bill, ...paid }), /may not be the price of 1000.00 USD/);
  }
  const [{ id }] =
    (await desk.call("voucher_create", { vouchers: [{ ...bill, exchangeRate: 0.86 }] })).items;
  const part = { voucher: id, ...by(-77400) };
  assert.match(await refusal(desk, part), /own exchangeRate, now 0.86.*pass exchangeRate 0.774/);
  const voucher = await booked(desk, { ...part, exchangeRate: 0.86 });
  assert.partialDeepStrictEqual(voucher, { status: 750, gross: 86000, paid: 77400 });

  const card = by(-9137, "PIXELKIT USD 100.00 exchange rate 1.0945");
  const positions = [{ gross: 100, taxRate: 0 }];
  assert.equal((await booked(desk, { ...bill, number: "P-9", positions, ...card })).gross, 9137);
});

Deno.test("a supplier's foreign VAT ID counts without an e-invoice too", async () => {
  await using desk = await openDesk();
  desk.office.addContact({ name: "Cloverbyte", vatId: "IE9999999XX" });
  const ads = (taxRate) => (
    { ...TAXI, supplier: "Cloverbyte", account: "4600", positions: [{ net: 100, taxRate }] }
  );
  assert.match(await refusal(desk, ads(19)), /Pass taxRule.*reverse_charge_eu \(.*from the EU\)/);
  const warningsOf = async (taxRule) =>
    (await desk.call("voucher_book", { vouchers: [{ ...ads(0), taxRule }], dryRun: true }))
      .warnings;
  assert.match((await warningsOf("reverse_charge"))[0], /inside the EU.*reverse_charge_eu/);
  assert.deepEqual(await warningsOf("reverse_charge_eu"), []);
});
