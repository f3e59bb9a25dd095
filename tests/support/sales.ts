/** A small company for the tests of drafts and master data, with a customer of each sort. */
import { assert } from "./assert.ts";
import { openDemo } from "./demo.ts";

export const HOURS = [{ name: "Beratung", quantity: 12, price: 95, taxRate: 19 }];

const at = (country, street = "Hauptstraße 1", zip = "20095", city = "Hamburg") => (
  { country, street, zip, city }
);

export async function openSales({ sim = {}, env = {}, ...options } = {}) {
  const demo = await openDemo({
    sim: { invoices: 0, ...sim },
    env: { SEVDESK_TIER: "write", ...env },
    ...options,
  });
  const { office, ledger } = demo.sim;
  const add = office.addContact;
  return {
    ...demo,
    office,
    ledger,
    firm: add({ name: "Nordlicht GmbH", address: at("de"), email: "buero@nordlicht.example" }),
    person: add({ firstName: "Erika", lastName: "Beispiel", address: at("de") }),
    dutch: add({
      name: "Tulpe B.V.",
      vatId: "NL999999999B01",
      address: at("nl", "Gracht 2", "1011 AB", "Amsterdam"),
    }),
    swiss: add({ name: "Gipfel AG", address: at("ch", "Bergweg 3", "8001", "Zürich") }),
    /** The document that a call made or changed, as the books hold it now, with the `result`. */
    async saved(tool, args) {
      const result = await demo.call(tool, args);
      const kind = args.kind ?? tool.replace("_create", "");
      const document = ledger.documents[kind].find(({ id }) => id === result.items[0].id);
      return { ...structuredClone(document), result };
    },
    /** The message of a call that must be refused before anybody is asked or anything changes. */
    async refused(tool, args) {
      const [books, forms] = [demo.sim.snapshot(), demo.forms.length];
      const message = await demo.fails(tool, args);
      assert.deepEqual([demo.sim.snapshot(), demo.forms.length], [books, forms], message);
      return message;
    },
    /** How many requests have changed the books. */
    writes: () => demo.sim.requests.filter(({ changed }) => changed).length,
  };
}

/** Compares only the fields that `expected` names. */
export function assertHas(row, expected) {
  const named = Object.keys(expected).map((key) => [key, row[key]]);
  assert.deepEqual(Object.fromEntries(named), expected);
}
