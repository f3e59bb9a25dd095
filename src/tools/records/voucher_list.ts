import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_voucher_list",
  title: "List vouchers",
  toolset: "vouchers",
  description: "Lists vouchers, latest first: find (search, show) a supplier bill or receipt, or " +
    "all bills, purchases, expenses and receipts already entered. For totals use " +
    "sevdesk_ledger_summarize. Deutsch: Beleg suchen (such, suche, zeig, finde, welche), Belege, " +
    "Eingangsrechnung, Eingangsrechnungen, Lieferantenrechnungen, Quittung, Quittungen, " +
    "Einkäufe, gekauft, schon erfasst, gebucht.",
  input: z.object({
    status: z.enum(["draft", "open", "partly_paid", "paid"]).optional(),
    overdue: z.boolean().optional(),
    side: z.enum(["expense", "revenue"]).optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "voucher", args),
});
