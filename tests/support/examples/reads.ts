import { join } from "node:path";
import { facturX } from "../../../scripts/support/samples/receipts.js";

const given = (...calls) => calls.map((args) => () => args);

/** The first document of `kind` that passes `test`. */
const pick = (kind, test, more = {}) => ({ sim }) => (
  { kind, document: `id:${sim.ledger.documents[kind].find(test).id}`, ...more }
);

export const examples = {
  account_get: given({}),
  reference_lookup: given(
    { type: "booking_accounts", text: "Büro" },
    { type: "bank_accounts" },
    { type: "units" },
  ),
  coverage_get: given({}),
  api_get: given({ path: "/Part" }),
  contact_list: given({}, { category: "supplier" }),
  contact_get: given({ contact: "Nordlicht GmbH" }),
  invoice_list: given({}, { overdue: true }, { contact: "Nordlicht GmbH", period: "2026" }),
  credit_note_list: given({}),
  order_list: given({ status: "sent" }),
  voucher_list: given({ period: "2026-Q3" }),
  part_list: given({}),
  document_get: [
    pick("invoice", ({ status }) => status === 750),
    pick("invoice", ({ discount }) => discount),
    pick("credit_note", ({ status }) => status > 100),
    pick("order", ({ status }) => status === 1000),
    pick("voucher", ({ foreign }) => foreign),
  ],
  document_render: [
    pick("invoice", ({ status, type }) => status === 100 && type === "RE"),
    pick("voucher", ({ fileId }) => fileId),
  ],
  transaction_list: given({ status: "open" }, { period: "2026-11" }),
  ledger_summarize: given(
    { side: "revenue", period: "2026", groupBy: "contact", compare: true },
    { side: "expenses", period: "2026", groupBy: "account" },
    { side: "revenue", period: "2026", groupBy: "cost_centre" },
  ),
  open_item_list: given({}, { side: "payables", asOf: "2026-09-30" }),
  vat_summarize: given({ period: "2026-Q3" }),
  profit_summarize: given({ period: "2026" }),
  cash_forecast: given({}),
  books_audit: given({ period: "2026" }),
  transaction_match: given({}),
  async receipt_parse({ inputDir }) {
    await Deno.writeFile(join(inputDir, "a.pdf"), facturX());
    return { files: ["a.pdf"] };
  },
};
