import { join } from "node:path";
import { facturX, photo } from "../../../scripts/support/samples/receipts.js";

const TAXI = {
  supplier: "Taxi Hansen",
  number: "Q-17",
  date: "2026-12-03",
  account: "4670",
  positions: [{ gross: 21.4, taxRate: 7 }],
};

async function put(inputDir, file, content) {
  await Deno.writeFile(join(inputDir, file), content);
  return file;
}

async function cashAccount(call) {
  const { items } = await call("reference_lookup", { type: "bank_accounts" });
  return items.find(({ type }) => type === "cash" || type === "clearing").id;
}

export const examples = {
  voucher_create: async ({ inputDir }) => ({
    vouchers: [{ file: await put(inputDir, "a.pdf", facturX()), account: "4930" }],
  }),
  async voucher_update({ call, inputDir }) {
    const { items: [{ id }] } = await call("voucher_create", { vouchers: [TAXI] });
    const file = await put(inputDir, "bon.png", photo());
    return { vouchers: [{ voucher: `id:${id}`, file, account: "4900" }] };
  },
  voucher_book: [
    async ({ call, inputDir }) => {
      const file = await put(inputDir, "bon.png", photo());
      return { vouchers: [{ ...TAXI, file, bankAccount: await cashAccount(call) }] };
    },
    async ({ call }) => {
      const paid = { ...TAXI, bankAccount: await cashAccount(call) };
      const { items: [{ id }] } = await call("voucher_book", { vouchers: [paid] });
      return { vouchers: [{ voucher: `id:${id}`, account: "4900" }] };
    },
  ],
};
