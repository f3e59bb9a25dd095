import { assert } from "./support/assert.ts";
import { cents } from "./support/figures.ts";
import { openSmallBooks, times } from "./support/small_books.ts";

const pay = (document, line, rest = {}) => (
  { kind: document.kind, document: document.id, transaction: line?.id, ...rest }
);
const logged = ({ payments }) => payments.map(({ amount, type }) => [amount, type]);
const SKONTO = { date: "2026-12-07", skontoPercent: 2, skontoDays: 10 };

for (const system of ["2.0", "1.0"]) {
  Deno.test(`on ${system}, the sign follows the bank account for every kind`, async () => {
    await using books = await openSmallBooks({ sim: { system, lockOnFinalize: true } });
    const invoice = books.invoice();
    const signed = [
      [invoice, 119000],
      [books.voucher(), -119000],
      [books.voucher({ side: "revenue", number: "B-2" }), 119000],
      [books.voucher({ positions: [{ price: -10000 }], number: "B-3" }), 11900],
      [books.creditNote(invoice), -11900],
    ];
    const lines = signed.map(([, amount]) => books.line(amount, { date: "2026-12-10" }));
    const payments = signed.map(([document], index) => pay(document, lines[index]));
    const result = await books.call("payment_book", { payments });
    assert.deepEqual(result.items.map(({ open }) => open), Array(5).fill("0.00"));
    for (const [document] of signed) {
      assert.deepEqual([document.status, document.payDate], [1000, "2026-12-10"]);
    }
    assert.ok(lines.every(({ status, amount, assigned }) => status === 400 && amount === assigned));

    const again = await books.call("payment_book", { payments, idempotencyKey: "again" });
    assert.ok(again.items.every(({ unchanged }) => unchanged));
    assert.deepEqual([books.ledger.payments.length, books.forms.length], [5, 1]);
  });
}

Deno.test("three invoices are settled from one transfer with Skonto", async () => {
  await using books = await openSmallBooks();
  const invoices = [100000, 33333, 55555].map((price) =>
    books.invoice({ ...SKONTO, positions: [{ price }] })
  );
  const line = books.line(220281);
  const payments = invoices.map((invoice) => pay(invoice, line, { difference: "skonto" }));
  const { preview } = await books.call("payment_book", { payments });
  assert.deepEqual(logged(books.ledger), [[116620, "CB"], [38873, "CB"], [64788, "CB"]]);
  assert.deepEqual([...invoices.map(({ status }) => status), line.status], [1000, 1000, 1000, 400]);
  assert.equal(preview.items[0].writtenOff, "23.80");
});

Deno.test("a shortfall stays open unless it is named, or is the agreed Skonto in time", async () => {
  await using books = await openSmallBooks();
  const cases = [
    [books.invoice(SKONTO), 116620, {}],
    [books.invoice(SKONTO), 116620, { difference: "none" }],
    [books.invoice({ ...SKONTO, date: "2026-11-01" }), 116620, {}],
    [books.invoice(), 117500, { difference: "bank_fee" }],
    [books.invoice(), 50000, {}],
    [books.invoice(), 50000, { difference: "other" }],
  ];
  const payments = cases.map(([invoice, amount, rest]) => pay(invoice, books.line(amount), rest));
  const { items, warnings } = await books.call("payment_book", { payments });
  assert.deepEqual(items.map(({ open }) => open), [
    "0.00",
    "23.80",
    "23.80",
    "0.00",
    "690.00",
    "0.00",
  ]);
  const typeOf = ([{ id }]) => books.ledger.payments.find((row) => row.documentId === id).type;
  assert.deepEqual(cases.map(typeOf), ["CB", "N", "N", "MTC", "N", "O"]);
  assert.match(warnings.join("\n"), /Item 3: .*Skonto, whose term ended on 2026-11-11/);
  assert.match(warnings.join("\n"), /Item 6: Writes off 690.00/);
});

Deno.test("a foreign-currency voucher is paid in EUR and not converted again", async () => {
  await using books = await openSmallBooks();
  const dollars = {
    currency: "USD",
    exchangeRate: 0.8587,
    taxRule: 12,
    positions: [{ price: 37800 }],
  };
  const [cheaper, dearer] = times(2, (n) => books.voucher({ ...dollars, number: `U-${n}` }));
  const [low, high] = [books.line(-32200), books.line(-32610)];
  assert.match(
    await books.refused("payment_book", {
      payments: [pay(dearer, books.line(-40000), { amount: 378 })],
    }),
    /more than the 324.59 EUR open.*not USD/,
  );
  const { warnings } = await books.call("payment_book", {
    payments: [pay(cheaper, low, { difference: "currency" }), pay(dearer, high)],
  });
  for (const { status, gross } of [cheaper, dearer]) {
    assert.deepEqual([status, gross], [1000, 32459]);
  }
  assert.deepEqual([low.assigned, high.assigned], [-32200, -32459]);
  assert.match(warnings.join(), /1.51 stays unassigned/);
});

Deno.test("earlier payments count: on the line, on a credit note, and within the plan", async () => {
  await using books = await openSmallBooks();
  const [first, second] = [books.invoice(), books.invoice()];
  const line = books.line(150000);
  books.office.pay(first, { transaction: line, type: "N" });
  const credit = books.creditNote(first, { status: 750, paid: 5000 });
  await books.call("payment_book", {
    payments: [
      pay(second, line),
      pay(second, undefined, { bankAccount: "Kasse", date: "2026-12-14" }),
      pay(credit, undefined, { bankAccount: "Verrechnungskonto" }),
    ],
  });
  const amounts = books.ledger.payments.slice(2).map(({ amount }) => amount);
  assert.deepEqual(amounts.sort((a, b) => a - b), [-6900, 31000, 88000]);
  assert.deepEqual([second.status, credit.status, line.status], [1000, 1000, 400]);
});

Deno.test("every invalid payment of a batch is named, and nothing is booked", async () => {
  await using books = await openSmallBooks();
  const { invoice, line, office } = books;
  const [twice, over, dunned, split] = times(4, () => invoice());
  const [shared, same] = [line(150000), line(200000)];
  const reminder = office.finalize(office.remind(dunned));
  const dollars = office.addBankAccount({ name: "Dollar", currency: "USD" });
  const cases = [
    [pay(invoice(), shared)],
    [pay(invoice(), shared, { amount: 400 }), /only 310.00 is left/],
    [pay(twice, same, { amount: 100 })],
    [pay(twice, same, { amount: 100 }), /stands twice/],
    [pay(over, line(100000))],
    [pay(over, line(100000), { amount: 200 }), /more than the 190.00 EUR open/],
    [pay(split, line(1000))],
    [pay(split, line(110000), { difference: "skonto" }), /in a second call/],
    [pay(reminder, line(119000)), new RegExp(`Pay invoice ${dunned.number} \\(id:${dunned.id}`)],
    [pay(invoice({ status: 100 }), line(119000)), /it is a draft/],
    [pay(invoice({ status: 1000 }), line(119000)), /nothing is open/],
    [pay(invoice(), line(-119000)), /money that went out/],
    [pay(invoice(), line(119000, { status: 300 })), /is private/],
    [pay(invoice(), line(119000), { bankAccount: "Kasse" }), /lies on "Geschäftskonto"/],
    [pay(invoice(), line(119000, { accountId: dollars.id })), /kept in USD/],
    [pay(invoice(), line(119000), { date: "2027-03-01" }), /in the future/],
    [pay(invoice(), line(119000), { amount: 0 }), /amount is zero/],
    [pay(invoice(), line(110000), { difference: "currency" }), /no exchange difference/],
    [pay(invoice(), undefined, { bankAccount: "Geschäftskonto" }), /need their bank line/],
    [pay(invoice()), /where the money moved.*Kasse/],
    [pay(invoice(), { id: "999" }), /No transaction matches/],
  ];
  const message = await books.refused("payment_book", { payments: cases.map(([wish]) => wish) });
  cases.forEach(([, expected], index) => {
    const problem = message.split("\n").find((text) => text.includes(`Item ${index + 1}:`));
    expected ? assert.match(problem ?? "", expected) : assert.equal(problem, undefined);
  });
});

Deno.test("a payment that arrives while the form is open voids the approval", async () => {
  let meanwhile;
  const form = () => {
    meanwhile?.();
    meanwhile = undefined;
    return { action: "accept", content: { approve: true } };
  };
  await using books = await openSmallBooks({ form });
  const invoice = books.invoice();
  meanwhile = () => books.office.pay(invoice, { amount: 60000 });
  await books.raw("payment_book", {
    payments: [pay(invoice, books.line(119000), { amount: 1190 })],
  });
  assert.deepEqual(logged(books.ledger), [[60000, "N"]]);
});

Deno.test("two plans at once pay one invoice once", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice();
  const calls = times(2, () => ({ payments: [pay(invoice, books.line(70000), { amount: 700 })] }));
  await Promise.all(calls.map((args) => books.raw("payment_book", args)));
  assert.deepEqual(logged(books.ledger), [[70000, "N"]]);
});

Deno.test("after a lost answer, only a new row of the payment log counts as proof", async () => {
  await using books = await openSmallBooks();
  const outcomes = [];
  for (const fault of ["drop_after", "drop_before"]) {
    for (const line of [books.line(119000), undefined]) {
      const invoice = books.invoice();
      books.office.pay(invoice, { amount: 10000, transaction: line });
      books.sim.inject({ match: "PUT /Invoice/{id}/bookAmount", fault });
      const payments = [
        pay(invoice, line, { amount: 100, bankAccount: line ? undefined : "Kasse" }),
      ];
      outcomes.push([(await books.call("payment_book", { payments })).status, invoice.paid]);
    }
  }
  assert.deepEqual(outcomes, [["done", 20000], ["done", 20000], ["unknown", 10000], [
    "unknown",
    10000,
  ]]);
});

Deno.test("bank lines are marked private and open again, but never a booked one", async () => {
  await using books = await openSmallBooks();
  const [open, already] = [books.line(-500), books.line(-600, { status: 300 })];
  const transactions = [open.id, already.id];
  const { items } = await books.call("transaction_update", { transactions, status: "private" });
  assert.deepEqual([open.status, items.map(({ unchanged }) => unchanged)], [300, [
    undefined,
    true,
  ]]);
  await books.call("transaction_update", { transactions, status: "open" });
  assert.deepEqual([open.status, already.status], [100, 100]);
  const booked = books.office.pay(books.invoice()).transactionId;
  assert.match(
    await books.refused("transaction_update", {
      transactions: [open.id, booked],
      status: "private",
    }),
    /Item 2: .*it is booked/,
  );
});

Deno.test("the rows of transaction_match are booked as they are", async () => {
  await using books = await openSmallBooks({ sim: { invoices: 200 } });
  const { items: matches } = await books.call("transaction_match", { confidence: "certain" });
  const before = books.ledger.payments.length;
  const { status, warnings } = await books.call("payment_book", { matches });
  assert.deepEqual([status, warnings, books.forms.length], ["done", [], 1]);
  const wanted = matches.flatMap(({ transactionId, documents }) =>
    documents.map(({ kind, id, amount }) => [transactionId, kind, id, cents(amount)].join())
  );
  const made = books.ledger.payments.slice(before).map((row) =>
    [row.transactionId, row.kind, row.documentId, Math.abs(row.amount)].join()
  );
  assert.ok(wanted.length > matches.length);
  assert.deepEqual(made.sort(), wanted.sort());
  assert.ok(books.ledger.payments.slice(before).some(({ type }) => type === "CB"));
  assert.match(await books.refused("payment_book", {}), /Pass payments or matches/);
});

Deno.test("the preview tells of another document's line, and of a slip in the year", async () => {
  await using books = await openSmallBooks();
  const [invoice, other] = [
    books.invoice({ number: "RE-1041" }),
    books.invoice({ number: "RE-1057" }),
  ];
  const warned = async (amount, fields, rest) => {
    const payments = [pay(invoice, books.line(amount, fields), rest)];
    return (await books.call("payment_book", { payments, dryRun: true })).warnings.join();
  };
  const name = books.customer.name;
  assert.match(await warned(119000, { name, purpose: other.number }), /another document/);
  assert.match(await warned(50000, { name: "Falke UG", purpose: "Danke" }), /another document/);
  assert.equal(await warned(50000, { name: "NORDLICHT", purpose: "Danke" }), "");
  assert.equal(await warned(50000, { name: "Falke UG", purpose: invoice.number }), "");
  assert.equal(await warned(119000, { name: "Falke UG", purpose: "Danke" }), "");
  assert.match(await warned(119000, { name }, { date: "2025-12-14" }), /long before its date/);
});

Deno.test("a credit note is offset against its invoice on a clearing account", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice();
  const [note, line] = [books.creditNote(invoice), books.line(119000 - 11900)];
  assert.match(await books.refused("payment_book", { payments: [pay(note, line)] }), /clearing/);
  const cleared = (document) => pay(document, undefined, { bankAccount: "Verrechnungskonto" });
  await books.call("payment_book", {
    payments: [pay(invoice, line), cleared(invoice), cleared(note)],
  });
  assert.deepEqual([invoice.status, note.status, line.status], [1000, 1000, 400]);
});
