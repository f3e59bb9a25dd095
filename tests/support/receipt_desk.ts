import { openDemo } from "./demo.ts";
import { makeFolders } from "./folders.ts";
import { IBAN, SELLER } from "../../scripts/support/samples/receipts.js";

/** Empty books at tier `commit`, and an input folder that `put` fills. */
export async function openDesk({ sim = {}, env = {}, ...options } = {}) {
  const tree = await makeFolders();
  const demo = await openDemo({
    ...options,
    sim: { invoices: 0, ...sim },
    env: { SEVDESK_TIER: "commit", SEVDESK_INPUT_DIR: tree.path("in"), ...env },
  });
  const { office, ledger } = demo.sim;
  const bank = office.addBankAccount({ name: "Girokonto" });
  return {
    ...demo,
    office,
    ledger,
    async put(files) {
      for (const [name, content] of Object.entries(files)) await tree.write(`in/${name}`, content);
    },
    /** A contact with one earlier, paid voucher. */
    supplier({ name, vatId } = SELLER, { account = "4930", ...voucher } = {}) {
      const contact = office.addContact({ name, vatId, iban: IBAN });
      const earlier = { number: `ALT-${contact.id}`, date: "2026-06-01", status: 1000 };
      office.addVoucher({ contact, ...earlier, positions: [{ account, price: 5000 }], ...voucher });
      return contact;
    },
    line: (fields) => office.addTransaction({ accountId: bank.id, date: "2026-12-08", ...fields }),
    voucher: (id) => ledger.documents.voucher.find((row) => row.id === id),
    writes: () => demo.sim.requests.filter(({ method }) => method !== "GET"),
    async [Symbol.asyncDispose]() {
      await demo[Symbol.asyncDispose]();
      await tree[Symbol.asyncDispose]();
    },
  };
}
