/** An empty company with one customer, for tests that set up exactly the records they need. */
import { assert } from "./assert.ts";
import { openDemo } from "./demo.ts";

export const ids = (rows) => rows.map(({ id }) => id);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** `invoice()` and `voucher()` add a finalized one over 1,190.00, unless `fields` say otherwise. */
export async function openSmallBooks({ sim = {}, env = {}, ...options } = {}) {
  const demo = await openDemo({
    ...options,
    sim: { invoices: 0, ...sim },
    env: { SEVDESK_TIER: "external", ...env },
  });
  const { office, ledger } = demo.sim;
  const customer = office.addContact({
    name: "Nordlicht GmbH",
    email: "rechnung@nordlicht.example",
    address: { street: "Hafenweg 1", zip: "20457", city: "Hamburg" },
  });
  const positions = [{ price: 100000 }];
  return {
    ...demo,
    office,
    ledger,
    customer,
    invoice: (fields = {}) => office.addInvoice({ contact: customer, positions, ...fields }),
    creditNote: (invoice, fields = {}) =>
      office.addCreditNote({
        contact: customer,
        origin: { kind: "invoice", id: invoice.id },
        positions: [{ price: 10000 }],
        ...fields,
      }),
    voucher: (fields = {}) =>
      office.addVoucher({ supplierName: "Papier AG", number: "B-1", positions, ...fields }),
    line: (amount, fields = {}) => office.addTransaction({ amount, ...fields }),
    /** The message of a call that must be refused at planning: nobody is asked, nothing changes. */
    async refused(name, args) {
      const [before, asked] = [demo.sim.snapshot(), demo.forms.length];
      const message = await demo.fails(name, args);
      assert.deepEqual([demo.sim.snapshot(), demo.forms.length], [before, asked]);
      return message;
    },
  };
}
