import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_credit_note_list",
  title: "List credit notes",
  toolset: "credit-notes",
  description: "Lists credit notes (memos) and refunds issued, latest first: find, search or " +
    "show them. For cancellations use sevdesk_invoice_list. Deutsch: Gutschrift suchen (zeig, " +
    "welche), Gutschriften, Rechnungskorrekturen, Erstattungen, gutgeschrieben.",
  input: z.object({
    status: z.enum(["draft", "open", "partly_paid", "paid"]).optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "credit_note", args),
});
