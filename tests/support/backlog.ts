/** Lists that take several pages: many rows of one sort, each of its own amount, in 2026-Q3. */
import { addDays } from "../../src/core/day.ts";

const START = "2026-07-01";
/** Later rows are newer by each key that sevDesk sorts on. The quarter holds 2,300. */
const dayOf = (index) => addDays(START, Math.floor(index / 25));
const numberOf = (index) => 70_000 + index;
const priceOf = (index) => 100_00 + index * 100;

function documents(kind, add, fields = {}) {
  return {
    add({ office, ledger }, index) {
      const document = office[add]({
        contact: ledger.contacts[index % 5],
        number: `X-${numberOf(index)}`,
        date: dayOf(index),
        positions: [{ price: priceOf(index) }],
        ...fields,
      });
      document.created = Date.parse(dayOf(index)) / 1000 + index;
    },
    remove({ office, ledger }, back) {
      const document = ledger.documents[kind].at(-back);
      const paidBy = ledger.payments.find((row) =>
        row.kind === kind && row.documentId === document.id
      );
      office.unpay(document);
      office.delete(document);
      ledger.transactions = ledger.transactions.filter(({ id }) => id !== paidBy?.transactionId);
    },
  };
}

function records(list, add, fieldsOf) {
  return {
    add: ({ office }, index) => office[add](fieldsOf(index)),
    remove: ({ ledger }, back) => ledger[list].splice(-back, 1),
  };
}

/** By sort: `add(sim, index)` makes a row, and `remove(sim, 1)` deletes the one made last. */
export const BACKLOGS = {
  invoices: documents("invoice", "addInvoice"),
  "paid invoices": documents("invoice", "addInvoice", { status: 1000 }),
  "invoice drafts": documents("invoice", "addInvoice", { status: 100 }),
  "credit notes": documents("credit_note", "addCreditNote"),
  orders: documents("order", "addOrder", { status: 200 }),
  vouchers: documents("voucher", "addVoucher"),
  "bank lines": records("transactions", "addTransaction", (index) => (
    { date: dayOf(index), amount: priceOf(index), name: `Zahler ${numberOf(index)}` }
  )),
  contacts: records("contacts", "addContact", (index) => ({ name: `Firma ${numberOf(index)}` })),
  parts: records("parts", "addPart", (index) => ({ name: `Artikel ${numberOf(index)}` })),
};

/** Bank lines that name the oldest and the newest of `rows` invoices, and the one after them. */
export function addTransfers({ office }, rows) {
  for (const index of [0, rows - 1, rows]) {
    office.addTransaction({ amount: priceOf(index) * 119 / 100, purpose: `X-${numberOf(index)}` });
  }
}
