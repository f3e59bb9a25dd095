/** Whole jobs, counted in calls, approvals and requests. */
import { addDays } from "../src/core/day.ts";
import { assert } from "./support/assert.ts";
import { ids, openSmallBooks, times } from "./support/small_books.ts";

const customers = ({ office }, count) =>
  times(count, (n) => office.addContact({ name: `Kunde ${n} GmbH`, email: `k${n}@example.com` }));

Deno.test("20 drafts are finalized and sent in 2 calls and 1 approval, numbered in order", async () => {
  await using books = await openSmallBooks({ sim: { lockOnFinalize: true } });
  const contacts = customers(books, 20);
  const drafts = contacts.map((contact) => books.invoice({ contact, status: 100 }));
  const { items } = await books.call("invoice_list", { status: "draft" });
  const sent = await books.call("document_send", { kind: "invoice", documents: ids(items) });
  assert.deepEqual([sent.status, books.forms.length], ["done", 1]);
  const numbers = sent.items.map(({ number }) => number);
  assert.deepEqual(numbers, [...new Set(drafts.map(({ number }) => number))].sort());
  assert.deepEqual(
    books.ledger.mails.map(({ document, to }) => [document.id, to]).sort(),
    drafts.map(({ id }, n) => [id, `k${n}@example.com`]),
  );
});

Deno.test("8 late payers are reminded in 2 calls and 2 approvals", async () => {
  await using books = await openSmallBooks();
  for (const contact of customers(books, 8)) books.invoice({ contact, date: "2026-10-01" });
  const { items } = await books.call("reminder_create", { minDaysOverdue: 15 });
  await books.call("document_send", { kind: "invoice", documents: ids(items) });
  const { mails } = books.ledger;
  assert.deepEqual([books.forms.length, new Set(mails.map(({ to }) => to)).size], [2, 8]);
  assert.ok(mails.every(({ subject }) => subject.startsWith("Zahlungserinnerung zur Rechnung")));
});

Deno.test("a month of 120 invoices and vouchers is locked in 1 call and 1 approval", async () => {
  await using books = await openSmallBooks({ sim: { delayMs: 1 } });
  const month = times(120, (n) => (n % 2 ? books.invoice : books.voucher)({ date: "2026-11-11" }));
  let [running, peak] = [0, 0];
  books.sim.inject({
    match: /enshrine/,
    count: Infinity,
    async before() {
      peak = Math.max(peak, ++running);
      await new Promise((resolve) => setTimeout(resolve, 3));
      running--;
    },
  });
  const { status } = await books.call("document_enshrine", { period: "2026-11" });
  assert.deepEqual([status, books.forms.length], ["done", 1]);
  assert.ok(month.every(({ locked }) => locked) && peak > 1);
});

Deno.test("60 bank lines are reconciled in 2 calls and 1 approval", async () => {
  await using books = await openSmallBooks();
  const documents = customers(books, 60).map((contact, n) => {
    const fields = { contact, date: "2026-12-10", positions: [{ price: 10000 + n * 700 }] };
    const document = n % 3
      ? books.invoice({ ...fields, skontoPercent: 2, skontoDays: 10 })
      : books.voucher({ ...fields, supplierName: null, number: `LF-${7000 + n}` });
    const amount = Math.round(document.gross * [-1, 1, 0.98][n % 3]);
    books.line(amount, { name: contact.name, purpose: document.number });
    return document;
  });
  const { items } = await books.call("transaction_match", { limit: 100 });
  const payments = items.flatMap(({ transactionId, documents }) =>
    documents.map(({ kind, id, amount, difference }) => (
      { kind, document: id, transaction: transactionId, amount, difference }
    ))
  );
  const { status } = await books.call("payment_book", { payments });
  assert.deepEqual([status, books.forms.length], ["done", 1]);
  assert.ok(documents.every((document) => document.status === 1000));
  assert.ok(books.ledger.transactions.every((line) => line.status === 400));
});

Deno.test("a batch of 100 is planned in a few requests, by id or number", async () => {
  await using books = await openSmallBooks();
  const contacts = customers(books, 100);
  const open = contacts.map((contact) => books.invoice({ contact, date: "2026-10-01" }));
  const drafts = ids(contacts.map((contact) => books.invoice({ contact, status: 100 })));
  const numbers = open.map(({ number }) => number);
  const lines = ids(open.map(() => books.line(500)));
  const kind = "invoice";
  const payments = numbers.map((document, n) => ({ kind, document, transaction: lines[n] }));
  for (
    const [name, args, most] of [
      ["document_finalize", { kind, documents: drafts }, 3],
      ["document_send", { kind, documents: drafts }, 5],
      ["document_reset", { kind, documents: numbers, to: "draft" }, 3],
      ["document_enshrine", { kind, documents: numbers }, 2],
      ["invoice_cancel", { invoices: numbers }, 3],
      ["record_delete", { kind, records: drafts }, 2],
      ["record_delete", { kind: "contact", records: ids(customers(books, 100)) }, 6],
      ["payment_book", { payments }, 4],
      ["transaction_update", { transactions: lines, status: "private" }, 2],
      ["reminder_create", { invoices: numbers }, 15],
    ]
  ) {
    books.sim.requests.length = 0;
    assert.equal((await books.call(name, { ...args, dryRun: true })).items.length, 100);
    assert.ok(books.sim.requests.length <= most, `${name}: ${books.sim.requests.length} requests`);
  }
});

Deno.test("in long books a batch reads singly, and still sees a number that two share", async () => {
  await using books = await openSmallBooks();
  const vouchers = times(
    2100,
    (n) => books.voucher({ number: `B-${n}-`, date: n ? "2026-12-01" : "2025-01-01" }),
  );
  books.voucher({ number: "B-0-" });
  const documents = vouchers.slice(0, 18).map(({ number }) => number);
  const message = await books.fails("document_enshrine", { kind: "voucher", documents });
  assert.match(message, /Item 1: "B-0-" matches 2 records/);
  assert.doesNotMatch(message, /Item 2/);
  assert.equal(books.sim.requests.filter(({ path }) => path === "/Voucher").length, 19);
});

Deno.test("in long books, older documents of about one age come in one page", async () => {
  await using books = await openSmallBooks();
  const old = times(40, (n) => books.voucher({ number: `A-${n}`, date: addDays("2025-03-01", n) }));
  times(4200, (n) => books.voucher({ number: `B-${n}`, date: addDays("2026-01-01", n % 300) }));
  const args = { kind: "voucher", documents: old.map(({ id }) => `id:${id}`), dryRun: true };
  assert.equal((await books.call("document_enshrine", args)).items.length, 40);
  const lists = books.sim.requests.filter(({ path }) => path.startsWith("/Voucher"));
  assert.deepEqual(lists.map(({ rows }) => rows), [250, 1, 1, 40]);
});
