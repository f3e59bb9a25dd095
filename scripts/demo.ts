/** Puts a few questions to the sample company, through the official SDK client over stdio. */
import { addMonths, dayAt } from "../src/core/day.ts";
import { formatPeriod, monthsFrom } from "../src/core/period.ts";
import { ask, type Question, textOf } from "./support/ask.ts";
import { productCommand } from "./support/deno.ts";
import { connectStdio } from "./support/launch.ts";

const today = dayAt(Date.now());
const invoice = {
  contact: "Nordlicht GmbH",
  positions: [{ name: "Beratung", quantity: 12, price: 95, taxRate: 19 }],
};
const QUESTIONS: Record<string, Question> = {
  "Which invoices does Nordlicht GmbH still have open?": ["invoice_list", {
    contact: "Nordlicht GmbH",
    status: "open",
  }],
  "Show me the PDF of RE-1042.": ["document_render", { kind: "invoice", document: "RE-1042" }],
  "What did I earn in the last six months?": ["ledger_summarize", {
    side: "revenue",
    groupBy: "month",
    period: formatPeriod(monthsFrom(addMonths(today, -6), 6)),
  }],
  "Who owes me money?": ["open_item_list", { side: "receivables", limit: 5 }],
  "What goes into last month's VAT return?": ["vat_summarize", {
    period: addMonths(today, -1).slice(0, 7),
    basis: "accrual",
  }],
  "How would an invoice to Nordlicht GmbH for 12 hours look?": ["invoice_create", {
    ...invoice,
    dryRun: true,
  }],
  "Good, create it.": ["invoice_create", invoice],
};

await using server = await connectStdio(productCommand("--demo"), { SEVDESK_TIER: "write" }, {
  capabilities: { elicitation: { form: {} } },
});
server.client.setRequestHandler("elicitation/create", ({ params }) => {
  console.log(`The server asks for approval, and this demo gives it:\n\n${params.message}\n`);
  return { action: "accept", content: { approve: true } };
});
for (const [words, question] of Object.entries(QUESTIONS)) {
  console.log(`\n## ${words}\n> sevdesk_${question[0]} ${JSON.stringify(question[1])}\n`);
  console.log(textOf(await ask(server.client, question)));
}
