import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_invoice_list",
  title: "List invoices",
  toolset: "invoices",
  description: "Lists sales invoices, latest first: find (search, show) an invoice, what was " +
    "invoiced or billed to whom, the last one, drafts, or invoices that are paid, unpaid, " +
    "overdue, cancelled or over an amount. open includes partly paid; reminders and templates " +
    "come only by type. For totals use sevdesk_ledger_summarize. Deutsch: Rechnung suchen (such, " +
    "suche, zeig, finde, welche), Rechnungen, Ausgangsrechnungen, Rechnungsentwürfe, Mahnungen, " +
    "letzte, gestellt, geschrieben, berechnet, abgerechnet, bezahlt, storniert.",
  input: z.object({
    status: z.enum(["draft", "open", "partly_paid", "paid", "cancelled"]).optional(),
    overdue: z.boolean().optional(),
    type: z.enum(["invoice", "cancellation", "reminder", "template", "advance", "partial", "final"])
      .optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "invoice", args),
});
