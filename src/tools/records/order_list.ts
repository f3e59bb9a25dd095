import * as z from "zod";
import { readTool } from "../tool.ts";
import { documentFilters, listDocuments } from "./document_list.ts";

export const tool = readTool({
  name: "sevdesk_order_list",
  title: "List offers and orders",
  toolset: "orders",
  description: "Finds offers (Angebote), order confirmations (Aufträge) and delivery notes " +
    "(Lieferscheine). For positions use sevdesk_document_get.",
  input: z.object({
    status: z.enum(["draft", "sent", "rejected", "accepted", "partly_invoiced", "invoiced"])
      .optional(),
    type: z.enum(["offer", "confirmation", "delivery_note"]).optional(),
    ...documentFilters,
  }),
  run: (args, call) => listDocuments(call, "order", args),
});
