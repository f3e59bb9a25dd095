/** A repeated call neither doubles what stands nor reports as true what has been taken back. */
import { assert } from "./support/assert.ts";
import { ids, openSmallBooks } from "./support/small_books.ts";

const naming = (invoices, rest) => ({ kind: "invoice", documents: ids(invoices), ...rest });
const paying = (invoices, rest) => ({
  payments: invoices.map(({ id }) => (
    { kind: "invoice", document: id, bankAccount: "Verrechnungskonto", amount: 100 }
  )),
  ...rest,
});
const paidOn = ({ ledger }, { id }) =>
  ledger.payments.filter((row) => row.documentId === id).length;

Deno.test("an invoice that was reset and corrected is mailed by the same call, once", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice();
  const send = () => books.call("document_send", naming([invoice]));
  await send();
  await books.call("document_reset", naming([invoice], { to: "draft" }));
  const positions = [{ price: 900 }];
  await books.call("document_update", { kind: "invoice", document: invoice.id, positions });
  assert.equal((await send()).replayed, undefined);
  assert.match(books.forms.at(-1).message, /reset or deleted since/);
  const again = await send();
  assert.deepEqual([again.replayed, again.outdated], [true, undefined]);

  await books.call("payment_book", paying([invoice]));
  await books.call("document_reset", naming([invoice], { to: "open" }));
  assert.equal((await send()).replayed, true);
  const [{ status, gross }] = books.ledger.documents.invoice;
  assert.deepEqual([status, gross, books.ledger.mails.length], [200, 107100, 2]);
});

Deno.test("a payment that was reset is booked by the same call, but not under its key", async () => {
  await using books = await openSmallBooks();
  const [plain, keyed, redone] = [books.invoice(), books.invoice(), books.invoice()];
  const calls = [paying([plain]), paying([keyed], { idempotencyKey: "k" }), paying([redone])];
  for (const args of calls) await books.call("payment_book", args);
  await books.call("document_reset", naming([plain, keyed, redone], { to: "open" }));
  await books.call("payment_book", paying([{ id: redone.number }]));
  const results = [];
  for (const args of [...calls, calls[0]]) results.push(await books.call("payment_book", args));
  assert.deepEqual([plain, keyed, redone].map((invoice) => paidOn(books, invoice)), [1, 0, 1]);
  assert.deepEqual(results.map(({ replayed, outdated }) => [replayed, outdated]), [
    [undefined, undefined],
    [true, true],
    [true, true],
    [true, undefined],
  ]);
});

Deno.test("a batch that was undone in part replays, and marks the item", async () => {
  await using books = await openSmallBooks();
  const invoices = [books.invoice(), books.invoice()];
  await books.call("payment_book", paying(invoices));
  await books.call("document_reset", naming([invoices[1]], { to: "open" }));
  const { items, next } = await books.call("payment_book", paying(invoices));
  assert.deepEqual(items.map(({ outdated }) => outdated), [
    undefined,
    "Undone since, by sevdesk_document_reset.",
  ]);
  assert.match(next, /it alone and a new idempotencyKey/);
  assert.deepEqual(invoices.map((invoice) => paidOn(books, invoice)), [1, 0]);
});

Deno.test("a deleted draft is made again, asked, and a finalized one is not", async () => {
  await using books = await openSmallBooks({ env: { SEVDESK_CONFIRM: "binding" } });
  const late = books.invoice({ date: "2026-10-01" });
  const positions = [{ name: "Beratung", price: 5, taxRate: 19 }];
  const calls = [["invoice_create", { contact: "Nordlicht", positions }], ["reminder_create", {}]];
  const kept = [];
  for (const call of calls) {
    const { items } = await books.call(...call);
    await books.call("record_delete", { kind: "invoice", records: ids(items) });
    const asked = books.forms.length;
    const made = (await books.call(...call)).items;
    assert.equal(books.forms.length, asked + 1);
    await books.call("document_finalize", naming(made));
    const [{ outdated }] = (await books.call(...call)).items;
    assert.equal(outdated, "Changed since, by sevdesk_document_finalize.");
    kept.push(...made);
  }
  assert.deepEqual(ids(books.ledger.documents.invoice), ids([late, ...kept]));
});
