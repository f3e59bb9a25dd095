import { assert } from "./support/assert.ts";
import { openDemo, TODAY } from "./support/demo.ts";
import {
  booked,
  cents,
  forEachCompany,
  openBooks,
  paymentsIn,
  sum,
  tally,
} from "./support/figures.ts";

const SIDES = { receivables: ["revenue", "invoice"], payables: ["expense", "voucher"] };

function dueDate({ kind, date, timeToPay, paymentDeadline }) {
  if (kind !== "invoice") return paymentDeadline;
  return new Date(Date.parse(date) + timeToPay * 86_400_000).toISOString().slice(0, 10);
}

/** Replays the books up to `day`. */
function openOn(ledger, side, day) {
  const paymentsOf = paymentsIn(ledger);
  const all = booked(ledger).filter((row) => row.side === side && row.date <= day);
  const cancelled = new Set(all.filter(({ type }) => type === "SR").map((row) => row.origin.id));
  return all.flatMap((row) => {
    const payments = paymentsOf(row).filter(({ date }) => date <= day);
    const open = row.gross - sum(payments, ({ amount }) => amount);
    const isClosed = row.type === "SR" || (row.kind === "invoice" && cancelled.has(row.id)) ||
      payments.some(({ type }) => type === "CB");
    return isClosed || open === 0 ? [] : { ...row, open, late: (dueDate(row) ?? day) < day };
  });
}

forEachCompany("open items today and on past days", async (demo, ledger) => {
  for (const [side, [booksSide, kind]] of Object.entries(SIDES)) {
    for (const asOf of [undefined, "2026-08-20", "2025-12-31"]) {
      const open = openOn(ledger, booksSide, asOf ?? TODAY);
      const rows = open.filter((row) => row.kind === kind);
      const result = await demo.call("open_item_list", { side, asOf, limit: 100 });
      const items = result.hasMore
        ? await demo.walk("open_item_list", { side, asOf })
        : result.items;
      const total = sum(rows, (row) => row.open);
      assert.equal(cents(result.totals.open), total);
      assert.equal(cents(result.totals.overdue), sum(rows, (row) => row.late ? row.open : 0));
      assert.equal(result.total, rows.length);
      assert.deepEqual(
        tally(items.map((item) => [item.id, cents(item.open)])),
        tally(rows.map((row) => [row.id, row.open])),
      );
      assert.equal(sum(result.ageing, (band) => cents(band.open)), total);
      assert.equal(sum(result.contacts, (row) => cents(row.open)), total);
      assert.equal(
        cents(result.beside?.creditNotes ?? "0"),
        sum(open, (row) => row.kind === "credit_note" ? row.open : 0),
      );
    }
  }
});

forEachCompany("the totals per contact, and each statement's balance", async (demo, ledger) => {
  const open = openOn(ledger, "revenue", TODAY);
  const debtors = await demo.walk("open_item_list", { perContact: true, limit: 7 });
  assert.deepEqual(
    tally(debtors.map((row) => [row.id, cents(row.open)])),
    tally(open.filter((row) => row.kind === "invoice").map((row) => [row.contactId, row.open])),
  );
  const eventful = booked(ledger).filter((row) =>
    row.skontoPercent || row.cancelled || row.sign < 0
  );
  for (const id of [...new Set(eventful.map((row) => row.contactId))].slice(0, 3)) {
    const { statement } = await demo.call("open_item_list", { contact: `id:${id}` });
    const owed = sum(open, (row) => row.contactId === id ? row.sign * row.open : 0);
    assert.equal(cents(statement.at(-1).balance), owed);
  }
});

Deno.test("an item is marked only if an unbooked line really pays it", async () => {
  await using demo = await openDemo();
  for (const [side, [, kind]] of Object.entries(SIDES)) {
    const truly = demo.sim.ledger.truth.matches.filter(({ how }) => how !== "rival")
      .flatMap(({ documents, how }) => documents.map((document) => ({ ...document, how })))
      .filter((document) => document.kind === kind);
    const items = await demo.walk("open_item_list", { side, limit: 10 });
    const marks = items.filter((item) => item.seemsPaid).map((item) =>
      `${item.id} ${item.seemsPaid}`
    );
    const expected = truly.map(({ id, how }) =>
      `${id} ${how === "part_payment" ? "partly" : "fully"}`
    );
    assert.ok(expected.length > 0);
    assert.deepEqual(marks.sort(), expected.sort());
  }
});

Deno.test("ageing turns on the day after each limit", async () => {
  await using demo = await openBooks((office, contact) => {
    ["2026-12-15", "2026-12-14", "2026-11-15", "2026-11-14", "2026-09-16", "2026-09-15"]
      .forEach((date, index) => {
        const positions = [{ price: 100 * 10 ** index, taxRate: 0 }];
        office.addInvoice({ contact, date, timeToPay: 0, positions });
      });
    office.addVoucher({ supplierName: "Laden", positions: [{ price: 100 }] });
  });
  assert.deepEqual((await demo.call("open_item_list")).ageing.map(({ open }) => open), [
    "1.00",
    "110.00",
    "1000.00",
    "10000.00",
    "100000.00",
  ]);
  const payables = await demo.call("open_item_list", { side: "payables" });
  assert.deepEqual(payables.ageing.at(-1), { days: "no due date", open: "1.19" });
  assert.deepEqual(payables.totals, { open: "1.19", overdue: "0.00" });
});

Deno.test("a statement shows Skonto and refunds, and a credit note is not netted", async () => {
  await using demo = await openBooks((office, contact) => {
    const bill = (number, date) =>
      office.addInvoice({ contact, number, date, positions: [{ price: 100_000 }] });
    office.pay(bill("A", "2026-03-02"), { amount: 116_620, date: "2026-03-09", type: "CB" });
    bill("B", "2026-04-01");
    const fields = { contact, number: "G", date: "2026-04-10", positions: [{ price: 10_000 }] };
    office.pay(office.addCreditNote(fields), { amount: 1900, date: "2026-04-20" });
  });
  const { statement, totals, beside } = await demo.call("open_item_list", { contact: "Beispiel" });
  assert.deepEqual(statement.map((line) => Object.values(line).join(" ")), [
    "2026-03-02 invoice A 1190.00 1190.00",
    "2026-03-09 payment A -1166.20 23.80",
    "2026-03-09 difference A -23.80 0.00",
    "2026-04-01 invoice B 1190.00 1190.00",
    "2026-04-10 credit_note G -119.00 1071.00",
    "2026-04-20 payment G 19.00 1090.00",
  ]);
  assert.deepEqual([totals.open, beside.creditNotes], ["1190.00", "100.00"]);

  const april = { contact: "Beispiel", since: "2026-03-09", asOf: "2026-04-10" };
  assert.deepEqual(
    await demo.walk("open_item_list", { ...april, limit: 1 }),
    statement.slice(1, 5),
  );
  const { opening, closing } = await demo.call("open_item_list", april);
  assert.deepEqual([opening, closing], ["1190.00", "1071.00"]);
  assert.match(await demo.fails("open_item_list", { since: "2026-01-01" }), /needs a contact/);
});

Deno.test("many open invoices add up, whichever of their requests fails once", async () => {
  await using demo = await openDemo({ sim: { invoices: 0 } });
  const { office, faults, ledger } = demo.sim;
  for (let price = 100; price < 800; price++) office.addInvoice({ positions: [{ price }] });
  const total = sum(ledger.documents.invoice, ({ gross }) => gross);
  const match = ({ path, query }) => path === "/Invoice" && query.status === "200";
  for (const fault of ["error_before", "short_page"]) {
    // The first page, the count, and the two pages that the count begins.
    for (const nth of [1, 2, 3, 4]) {
      const injected = faults.inject({ match, nth, fault });
      const result = await demo.call("open_item_list");
      assert.deepEqual([injected.hits, result.total, cents(result.totals.open)], [1, 700, total]);
    }
  }
});

Deno.test("a count that hangs or is refused neither delays nor fails the list", async () => {
  await using demo = await openDemo();
  const expected = await demo.call("open_item_list");
  const match = ({ path, query }) => path === "/Invoice" && query.limit === "1";
  for (const fault of ["hang", "refusal"]) {
    const injected = demo.sim.faults.inject({ match, fault, count: Infinity });
    assert.deepEqual(await demo.call("open_item_list"), expected);
    assert.equal(injected.hits, 1);
    injected.remove();
  }
});
