import { assert } from "../../../tests/support/assert.ts";
import { duplicateInvoices, duplicateNumbers, duplicateVouchers } from "./duplicates.ts";

const GENERATED = { origin: { id: "900", objectName: "Voucher" } };
const BASE = {
  side: "expense",
  contactName: "Müller Papier GmbH",
  contactId: "7",
  number: "A-7731",
  date: "2026-11-02",
  gross: 11900,
  status: "open",
};
/** Pairs of `id>relatedId` among rows that differ from `BASE` as given. */
const twins = (find, base) => (...changes) =>
  find(changes.map((change, index) => ({ ...BASE, ...base, id: String(index + 1), ...change })))
    .map(({ id, relatedId }) => `${id}>${relatedId}`);
const vouchers = twins(duplicateVouchers, { kind: "voucher", type: "voucher" });
const INVOICE = { kind: "invoice", type: "invoice", side: "revenue" };

Deno.test("a bill that was entered twice is found", () => {
  for (
    const change of [
      {},
      { number: "a 7731", contactName: "MUELLER PAPIER", contactId: null },
      { date: "2026-11-20" },
      { number: null },
      { ...GENERATED, number: "Vertrag 12", date: "2026-11-03" },
    ]
  ) assert.deepEqual(vouchers({}, change), ["2>1"], JSON.stringify(change));
});

Deno.test("bills that only look alike are no duplicates", () => {
  for (
    const rows of [
      [{}, { number: "A-7732" }],
      [{}, { contactName: "Kranich AG" }],
      [{}, { gross: 5000 }],
      [{}, { date: "2026-12-01" }],
      [{}, {}, { gross: -11900 }],
      [GENERATED, { ...GENERATED, date: "2026-11-09" }],
      [{ number: "Parken" }, { number: "Parken", date: "2026-11-03" }],
    ]
  ) assert.deepEqual(vouchers(...rows), [], JSON.stringify(rows));
});

Deno.test("an invoice number counts once per kind", () => {
  const numbers = twins(duplicateNumbers, INVOICE);
  assert.deepEqual(numbers({}, { gross: 1, date: "2026-12-24" }), ["2>1"]);
  assert.deepEqual(numbers({}, { kind: "credit_note" }, { number: "A-773-1" }), []);
});

Deno.test("an invoice that was cancelled, credited or paid as well is not billed twice", () => {
  const invoices = twins(duplicateInvoices, INVOICE);
  const again = { number: "A-7732" };
  const origin = { id: "1", objectName: "Invoice" };
  assert.deepEqual(invoices({}, again), ["2>1"]);
  assert.deepEqual(invoices({}, again, { type: "cancellation", origin, gross: -11900 }), []);
  assert.deepEqual(invoices({}, again, { kind: "credit_note", type: "credit_note", origin }), []);
  assert.deepEqual(invoices({ status: "paid" }, { ...again, status: "paid" }), []);
  assert.deepEqual(invoices({}, { ...again, deliveryDate: "2026-10-01" }), []);
});
