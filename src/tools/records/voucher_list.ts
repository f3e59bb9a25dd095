import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_voucher_list",
  title: "List vouchers",
  toolset: "vouchers",
  description: "Finds vouchers (Belege, Eingangsrechnungen): supplier bills and receipts, newest " +
    "first. For totals use sevdesk_ledger_summarize.",
  input: z.object({
    status: z.enum(["draft", "open", "partly_paid", "paid"]).optional(),
    overdue: z.boolean().optional(),
    side: z.enum(["expense", "revenue"]).optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "voucher", args),
});
