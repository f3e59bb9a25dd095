import { assert } from "./support/assert.ts";
import { ids, openSmallBooks } from "./support/small_books.ts";

/** An invoice that was sent on its date and due at once. */
const dueOn = (books, date, fields) =>
  Object.assign(books.invoice({ date, timeToPay: 0, ...fields }), { sendDate: date });
const remindedOn = ({ office }, invoice, sendDate) =>
  Object.assign(office.finalize(office.remind(invoice)), { sendDate });
const remindersOf = ({ ledger }) => ledger.documents.invoice.filter(({ type }) => type === "MA");
const claims = ({ preview }) =>
  preview.items.map((row) => [row.level, row.daysInDefault, row.interest, row.flatFee, row.total]);

for (const system of ["2.0", "1.0"]) {
  Deno.test(`on ${system}, 30 days in default put 10.29 and 40.00 into a draft's text`, async () => {
    await using books = await openSmallBooks({ sim: { system }, env: { SEVDESK_TIER: "write" } });
    const invoice = dueOn(books, "2026-10-16");
    const result = await books.call("reminder_create", { invoices: [invoice.number] });
    assert.deepEqual(claims(result), [[1, 30, "10.29", "40.00", "1240.29"]]);
    const [{ id, status, origin, headText }] = remindersOf(books);
    assert.deepEqual([id, status, origin.id], [result.items[0].id, 100, invoice.id]);
    assert.match(headText, /10,52 %.*10,29 EUR.*40,00 EUR.*1\.240,29 EUR bis zum 22\.12\.2026/);

    const again = await books.call("reminder_create", { invoices: [invoice.id] });
    assert.deepEqual([ids(again.items), remindersOf(books).length], [[id], 1]);
  });
}

Deno.test("default starts with a reminder, an agreed date or, for a business, after 30 days", async () => {
  await using books = await openSmallBooks();
  const contact = books.office.addContact({ firstName: "Erika", lastName: "Mustermann" });
  const [recent, consumer, reminded, dollars] = [
    dueOn(books, "2026-11-15"),
    dueOn(books, "2026-09-01", { contact }),
    dueOn(books, "2026-11-01", { contact }),
    dueOn(books, "2026-10-16", { currency: "USD" }),
  ];
  remindedOn(books, reminded, "2026-11-15");
  const preview = async (invoices, rest) =>
    claims(await books.call("reminder_create", { invoices: ids(invoices), dryRun: true, ...rest }));
  assert.deepEqual(await preview([recent, consumer, reminded, dollars]), [
    [1, 0, "0.00", "0.00", "1190.00"],
    [1, 0, "0.00", "0.00", "1190.00"],
    [2, 30, "6.38", "0.00", "1196.38"],
    [1, 30, "10.29", "40.00", "1200.29"],
  ]);
  assert.deepEqual(await preview([recent], { agreedDueDate: true }), [[
    1,
    30,
    "10.29",
    "40.00",
    "1240.29",
  ]]);
  assert.deepEqual(await preview([reminded], { debtor: "business" }), [[
    2,
    30,
    "10.29",
    "40.00",
    "1240.29",
  ]]);
  assert.deepEqual(await preview([reminded], { charges: false }), [[
    2,
    30,
    "0.00",
    "0.00",
    "1190.00",
  ]]);

  await books.call("reminder_create", { invoices: [reminded.id], text: "<b>Bitte</b>" });
  const { header, headText } = remindersOf(books)[1];
  assert.equal(header, `1. Mahnung zur Rechnung ${reminded.number}`);
  assert.match(headText, /^&lt;b&gt;Bitte/);
});

Deno.test("interest for 2027 needs the base rate as an argument", async () => {
  await using books = await openSmallBooks({ now: "2027-01-10" });
  const args = { invoices: [dueOn(books, "2026-12-01").id], agreedDueDate: true, dryRun: true };
  const without = await books.call("reminder_create", args);
  assert.deepEqual(claims(without), [[1, 40, "10.29", "40.00", "1240.29"]]);
  assert.match(without.warnings.join(), /2027-01-01\.\.2027-01-10 is not known.*baseRate/);
  const given = await books.call("reminder_create", { ...args, baseRate: 1 });
  assert.deepEqual([claims(given)[0][2], given.warnings.filter((text) => /rate/.test(text))], [
    "13.55",
    [],
  ]);
});

Deno.test("a run leaves out, and names, what is paid on the bank, credited or just reminded of", async () => {
  await using books = await openSmallBooks();
  const [late, banked, credited, reminded] = [1, 2, 3, 4]
    .map((n) => dueOn(books, `2026-11-0${n}`, { positions: [{ price: n * 11100 }] }));
  const partly = dueOn(books, "2026-12-01", { status: 750, paid: 19000 });
  const spared = [dueOn(books, "2026-12-02"), dueOn(books, "2026-10-01", { status: 1000 })];
  books.line(banked.gross, { purpose: banked.number, name: "Nordlicht GmbH" });
  books.creditNote(credited);
  remindedOn(books, reminded, "2026-12-12");
  const { leftOut, preview } = await books.call("reminder_create", { minDaysOverdue: 14 });
  assert.deepEqual(ids(leftOut), ids([banked, credited, reminded]));
  assert.match(
    leftOut.map(({ reason }) => reason).join(),
    /certain payment.*Credit note.*2026-12-12/,
  );
  assert.deepEqual(
    remindersOf(books).slice(1).map(({ origin }) => origin.id).sort(),
    ids([late, partly]),
  );
  assert.equal(preview.items[1].open, "1000.00");

  const asked = await books.call("reminder_create", { invoices: [banked.id], dryRun: true });
  assert.match(asked.warnings.join(), /certain payment/);
  const invoices = ids([spared[1], books.invoice(), remindersOf(books)[0]]);
  assert.match(
    await books.refused("reminder_create", { invoices }),
    /nothing is open[^]*due only on[^]*reminder itself/,
  );
});

Deno.test("of two equal invoices with one payment on the bank, a run reminds of one", async () => {
  await using books = await openSmallBooks();
  const [older, newer] = [dueOn(books, "2026-10-01"), dueOn(books, "2026-11-01")];
  books.line(older.gross, { name: "Nordlicht GmbH" });
  const { leftOut, items } = await books.call("reminder_create", {});
  assert.deepEqual([ids(leftOut), items.map(({ invoiceId }) => invoiceId)], [[older.id], [
    newer.id,
  ]]);
});

Deno.test("a credit note spares its invoice only until it is offset against it or refunded", async () => {
  await using books = await openSmallBooks();
  const invoices = [1, 2, 3, 4].map((n) => dueOn(books, `2026-11-0${n}`));
  const [offset, refunded, halfOffset, twice] = invoices;
  const credits = invoices.map((invoice) => books.creditNote(invoice));
  const open = books.creditNote(twice);
  const clearing = { bankAccount: "Verrechnungskonto" };
  const pay = ({ kind, id }, source) => ({ kind, document: id, amount: 119, ...source });
  await books.call("payment_book", {
    payments: [
      ...[offset, credits[0], credits[2], twice, credits[3]].map((row) => pay(row, clearing)),
      pay(credits[1], { transaction: books.line(-11900).id }),
      pay(halfOffset, { transaction: books.line(11900).id }),
    ],
  });
  const { leftOut, preview } = await books.call("reminder_create", {});
  assert.deepEqual(leftOut.map(({ id, reason }) => [id, reason.match(/(?<=Credit note )\S+/g)]), [
    [halfOffset.id, [credits[2].number]],
    [twice.id, [open.number]],
  ]);
  assert.deepEqual(preview.items.map(({ open }) => open), ["1071.00", "1190.00"]);
  assert.deepEqual(
    remindersOf(books).map(({ origin }) => origin.id).sort(),
    ids([offset, refunded]),
  );
});
