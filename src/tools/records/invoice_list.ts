import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_invoice_list",
  title: "List invoices",
  toolset: "invoices",
  description: "Finds invoices (Rechnungen), newest first; open includes partly paid. Reminders " +
    "and templates only by type. For totals use sevdesk_ledger_summarize.",
  input: z.object({
    status: z.enum(["draft", "open", "partly_paid", "paid", "cancelled"]).optional(),
    overdue: z.boolean().optional(),
    type: z.enum(["invoice", "cancellation", "reminder", "template", "advance", "partial", "final"])
      .optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "invoice", args),
});
