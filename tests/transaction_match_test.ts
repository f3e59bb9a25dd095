import { assert } from "./support/assert.ts";
import { createDemo, openDemo } from "./support/demo.ts";
import { assertShort } from "./support/short_report.ts";
import { withHabit } from "./support/sparse.ts";

const EMPTY = { sim: { invoices: 0 } };
const paid = (documents) =>
  documents.map(({ kind, id, amount }) => `${kind} ${id} ${amount}`).sort();
const euro = (cents) => (cents / 100).toFixed(2);

for (
  const sim of [{ seed: 1 }, { seed: 2, invoices: 50 }, { seed: 3, invoices: 1500 }, {
    seed: 4,
    system: "1.0",
    ignoreFilters: ["status"],
  }]
) {
  Deno.test(`true payments come first and nothing certain is wrong: ${JSON.stringify(sim)}`, async () => {
    await using demo = await openDemo({ sim });
    const items = await demo.walk("transaction_match");
    const truth = demo.sim.ledger.truth.matches;
    const isRight = ({ transactionId, documents }) =>
      String(paid(documents)) ===
        String(
          paid(
            truth.find((row) => row.transactionId === transactionId).documents.map((row) => ({
              ...row,
              amount: euro(row.amount),
            })),
          ),
        );
    const payments = truth.filter(({ documents }) => documents.length > 0);
    assert.ok(payments.length >= 8 && items.filter(isRight).length >= 0.95 * payments.length);
    const certain = items.filter(({ confidence }) => confidence === "certain");
    assert.ok(certain.length >= payments.length / 2);
    assert.deepEqual(certain.filter((item) => !isRight(item)), []);

    const { counts } = await assertShort(demo, "transaction_match");
    const none = await demo.walk("transaction_match", { confidence: "none" });
    assert.deepEqual([counts.certain, counts.none], [certain.length, none.length]);
    assert.deepEqual(
      [...items, ...none].map((item) => item.transactionId).sort(),
      truth.map((row) => row.transactionId).sort(),
    );
  });
}

Deno.test("its rows go into payment_book as they are, and leave nothing to match", async () => {
  await using demo = await openDemo({ env: { SEVDESK_TIER: "commit" } });
  const items = await demo.walk("transaction_match");
  const payments = items.flatMap(({ transactionId: transaction, documents }) =>
    documents.map(({ kind, id, amount, difference }) => ({
      transaction,
      kind,
      document: id,
      amount,
      difference,
    }))
  );
  assert.equal((await demo.call("payment_book", { payments })).status, "done");
  const { truth, transactions, documents } = demo.sim.ledger;
  for (const { transactionId, how, documents: refs } of truth.matches) {
    assert.equal(
      transactions.find(({ id }) => id === transactionId).status,
      refs.length ? 400 : 100,
    );
    for (const { kind, id } of refs) {
      assert.equal(
        documents[kind].find((row) => row.id === id).status,
        how === "part_payment" ? 750 : 1000,
      );
    }
  }
  assert.equal((await demo.call("transaction_match")).total, 0);
});

Deno.test("only what is left on a line and on a document is matched", async () => {
  await using demo = await openDemo(EMPTY);
  const { office } = demo.sim;
  const contact = office.addContact({ name: "Kranich AG" });
  const bill = (number, price, rest) =>
    office.addInvoice({ contact, number, positions: [{ price, taxRate: 0 }], ...rest });
  const [first, second] = [
    bill("RE-501", 10000),
    bill("RE-502", 40000, { status: 750, paid: 15000 }),
  ];
  const line = office.addTransaction({ amount: 35000, name: "KRANICH", purpose: "RE-501 RE-502" });
  office.pay(first, { transaction: line, type: "N" });
  const credit = office.addCreditNote({
    contact,
    number: "GU-801",
    positions: [{ price: 9000, taxRate: 0 }],
    status: 750,
    paid: 2000,
  });
  office.addTransaction({ amount: -7000, name: "Kranich", purpose: "GU-801" });
  const { items } = await demo.call("transaction_match");
  assert.deepEqual(items.map((item) => [item.confidence, item.left, ...paid(item.documents)]), [
    ["certain", undefined, `credit_note ${credit.id} 70.00`],
    ["certain", "250.00", `invoice ${second.id} 250.00`],
  ]);
});

Deno.test("a filter hides no rival, and lines that cannot be booked are left out", async () => {
  await using demo = await openDemo(EMPTY);
  const { office } = demo.sim;
  office.addInvoice({ number: "RE-501", date: "2026-11-02", positions: [{ price: 10000 }] });
  const pay = (fields) => office.addTransaction({ amount: 11900, purpose: "RE-501", ...fields });
  const line = pay({
    date: "2026-11-10",
    accountId: office.addBankAccount({ name: "Rücklage" }).id,
  });
  pay({ status: 300 });
  pay({ accountId: office.addBankAccount({ name: "Alt", status: 0 }).id });
  const found = async (args) =>
    (await demo.call("transaction_match", args)).items.map((
      item,
    ) => [item.transactionId, item.confidence]);
  assert.deepEqual(await found(), [[line.id, "certain"]]);
  pay({ date: "2026-12-01" });
  assert.deepEqual(await found({ period: "2026-11" }), [[line.id, "likely"]]);
  assert.deepEqual(await found({ bankAccount: "Rücklage" }), [[line.id, "likely"]]);
  assert.deepEqual(await found({ period: "2026-12" }), []);
});

for (const isEmbedded of [true, false]) {
  Deno.test(`a line has its account's currency and state, embedded: ${isEmbedded}`, async () => {
    const sim = createDemo({ invoices: 0 });
    await using demo = await openDemo({ sim: isEmbedded ? sim : withHabit(sim, "no embeds") });
    const pay = (account) =>
      sim.office.addTransaction({ amount: 500, accountId: sim.office.addBankAccount(account).id });
    const line = pay({ name: "Dollar", currency: "USD" });
    pay({ name: "Alt", status: 0 });
    const { items } = await demo.call("transaction_match", { confidence: "none" });
    assert.deepEqual(items.map((item) => [item.transactionId, item.currency]), [[line.id, "USD"]]);
    assert.equal(sim.requests.some(({ path }) => path === "/CheckAccount"), !isEmbedded);
  });
}

Deno.test("an empty account has nothing to match", async () => {
  await using demo = await openDemo(EMPTY);
  const { counts, items, total } = await demo.call("transaction_match");
  assert.deepEqual([counts, items, total], [
    { certain: 0, likely: 0, possible: 0, none: 0 },
    [],
    0,
  ]);
});
