import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_order_list",
  title: "List offers and orders",
  toolset: "orders",
  description: "Lists offers (quotes, quotations, estimates, proposals), orders, order " +
    "confirmations and delivery notes: find those sent, pending, accepted or rejected. For " +
    "positions use sevdesk_document_get. Deutsch: Angebot suchen (zeig, welche), Angebote, " +
    "Aufträge, Auftragsbestätigungen, Lieferscheine, Kostenvoranschläge, angeboten.",
  input: z.object({
    status: z.enum(["draft", "sent", "rejected", "accepted", "partly_invoiced", "invoiced"])
      .optional(),
    type: z.enum(["offer", "confirmation", "delivery_note"]).optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "order", args),
});
