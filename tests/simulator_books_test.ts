import { sumOf } from "../src/core/money.ts";
import { bookingAccount } from "../src/demo/tables/accounts.ts";
import { assert } from "./support/assert.ts";
import { createDemo, NOW, TODAY } from "./support/demo.ts";

const OPEN = [200, 750];
const VARIANTS = [
  { invoices: 50, seed: 3, now: "2027-01-02" },
  { invoices: 50, seed: 4, now: "2028-02-29", system: "1.0" },
  { invoices: 200 },
  { invoices: 300, seed: 7, system: "migrated", now: "2026-03-31" },
  { invoices: 120, seed: 9, smallBusiness: true, lockOnFinalize: true },
  { invoices: 1500, seed: 11 },
];

for (const options of VARIANTS) {
  Deno.test(`the books add up: ${JSON.stringify(options)}`, () => {
    const sim = createDemo(options);
    const { documents, transactions, payments, contacts, truth } = sim.ledger;
    const size = options.invoices;
    assert.ok(Math.abs(documents.invoice.length - size) <= size / 8);
    assert.ok(Math.abs(documents.voucher.length - size) <= size / 8);
    assert.ok(Math.abs(transactions.length - 2 * size) <= 60 + size / 8);

    const logs = Map.groupBy(payments, ({ kind, documentId }) => kind + documentId);
    for (const document of Object.values(documents).flat()) {
      const { kind, id, net, tax, gross, paid, discount, side } = document;
      assert.ok(Number.isInteger(net) && Number.isInteger(tax) && gross === net + tax);
      assert.ok(document.updated < sim.now() / 1000);
      const positions = document.positions.filter(({ optional }) => !optional);
      if (!discount) assert.equal(sumOf(positions, (position) => position.gross), gross);
      const log = logs.get(kind + id) ?? [];
      const sign = kind === "credit_note" || side === "expense" ? -1 : 1;
      const moved = sign * sumOf(log, ({ amount }) => amount) + 0;
      assert.ok(log.some(({ type }) => type === "CB") ? moved < paid : moved === paid);
    }
    for (const { taxRule, positions } of documents.voucher) {
      assert.ok(
        positions.every(({ account }) => bookingAccount(account).taxRules.includes(taxRule)),
      );
    }
    const uses = Map.groupBy(payments, ({ transactionId }) => transactionId);
    for (const { id, status, amount } of transactions) {
      assert.equal(sumOf(uses.get(id) ?? [], (row) => row.amount), status === 400 ? amount : 0);
    }

    const numbers = documents.invoice.filter(({ number, type }) => number && type !== "MA")
      .map(({ number }) => number);
    const gap = truth.findings.find(({ type }) => type === "number_gap").detail;
    const run = Array.from({ length: numbers.length + 1 }, (_, index) => `RE-${1042 + index}`);
    assert.deepEqual(numbers, run.filter((number) => number !== gap));

    const nordlicht = contacts.find(({ name }) => name === "Nordlicht GmbH");
    const owed = documents.invoice.filter(({ contactId, type, status }) =>
      contactId === nordlicht.id && type === "RE" && OPEN.includes(status)
    );
    assert.ok(owed.length >= 3);

    const unbooked = transactions.filter(({ status }) => status === 100).map(({ id }) => id);
    assert.deepEqual(truth.matches.map(({ transactionId }) => transactionId), unbooked);
    assert.equal(new Set(truth.matches.map(({ how }) => how)).size, 9);
    assert.equal(
      new Set(truth.findings.map(({ type }) => type)).size,
      options.smallBusiness ? 7 : 8,
    );
  });
}

Deno.test("the books hold every type and status, and little is left open", () => {
  const { documents, transactions, contacts } = createDemo({ invoices: 1500 }).ledger;
  const seen = (rows, key) => [...new Set(rows.map((row) => row[key]))].sort().join(" ");
  assert.equal(seen(documents.invoice, "type"), "AR ER MA RE SR TR WKR");
  assert.equal(seen(documents.order, "status"), "100 1000 200 300 500 750");
  assert.equal(seen(documents.voucher, "status"), "100 1000 150 50 750");
  assert.equal(seen(documents.voucher, "taxRule"), "1 10 12 14 15 16 22 8 9");
  assert.equal(seen(documents.invoice, "taxRule"), "1 17 19 2 21 3");
  assert.equal(seen(documents.credit_note, "side"), "expense revenue");
  const dollars = documents.voucher.find(({ currency }) => currency === "USD");
  assert.deepEqual([dollars.foreign.gross, dollars.gross], [37800, 32459]);
  assert.ok(documents.invoice.filter(({ status }) => OPEN.includes(status)).length < 150);
  assert.ok(transactions.filter(({ status }) => status === 100).length < 90);
  assert.ok(transactions.every(({ date }) => date <= TODAY));
  const names = contacts.map(({ name, firstName, lastName }) => name ?? firstName + lastName);
  assert.equal(new Set(names).size, names.length);
});

Deno.test("a seed gives the same books each time, and another seed others", () => {
  const books = (seed) => createDemo({ seed, invoices: 60, now: NOW }).snapshot();
  assert.equal(books(5), books(5));
  assert.notEqual(books(5), books(6));
});

Deno.test("a size between the empty account and 50 is refused", () => {
  assert.throws(() => createDemo({ invoices: 10 }), /0, or from 50 to 50,000/);
});

Deno.test("the simulator shares no code with the client", async () => {
  const { globSync } = await import("node:fs");
  const files = globSync("**/*.ts", { cwd: new URL("../src/demo", import.meta.url) });
  assert.ok(files.length > 10);
  for (const file of files) {
    const source = await Deno.readTextFile(new URL(`../src/demo/${file}`, import.meta.url));
    assert.doesNotMatch(source, /from "[./]+(sevdesk|accounting|tools|server)\//, file);
  }
});
