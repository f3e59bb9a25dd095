import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_invoice_list",
  title: "List invoices",
  toolset: "invoices",
  description: "Lists sales invoices, latest first: find an invoice, the last one, drafts, or " +
    "invoices that are paid, unpaid, overdue or over an amount. open includes partly paid; " +
    "reminders and templates come only by type. For totals use sevdesk_ledger_summarize. " +
    "Deutsch: Rechnung suchen (such, zeig, welche), Rechnungen, Ausgangsrechnungen, " +
    "Rechnungsentwürfe, Mahnungen, letzte, gestellt, geschrieben, berechnet.",
  input: z.object({
    status: z.enum(["draft", "open", "partly_paid", "paid", "cancelled"]).optional(),
    overdue: z.boolean().optional(),
    type: z.enum(["invoice", "cancellation", "reminder", "template", "advance", "partial", "final"])
      .optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "invoice", args),
});
