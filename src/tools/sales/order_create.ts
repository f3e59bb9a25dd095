import * as z from "zod";
import { ORDER_TYPES, planOrder } from "../../accounting/drafts/order.ts";
import { saveDraft } from "../../accounting/drafts/save.ts";
import { record } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { dealFields, draftFields, orderPositions } from "./fields.ts";
import { GERMAN } from "./german.ts";

export const tool = writeTool({
  name: "sevdesk_order_create",
  title: "Draft an offer or order",
  germanTitle: "Angebot, Auftragsbestätigung oder Lieferschein anlegen",
  german: GERMAN,
  tier: "write",
  toolset: "orders",
  effect: "repeats",
  makes: "order",
  destructive: false,
  description: "Draft or write an offer or a quote (quotation, estimate, proposal) for a " +
    "customer, an order confirmation or delivery note from net positions or another order; " +
    "returns number and totals. To bill one use sevdesk_invoice_create. Deutsch: ein neues " +
    "Angebot erstellen (erstell, erstelle), schreiben (schreib), machen (mach), anbieten " +
    "(biete), Kostenvoranschlag, Auftrag, Auftragsbestätigung, Lieferschein.",
  input: z.object({
    ...draftFields,
    ...dealFields,
    positions: orderPositions,
    order: record.describe("An earlier one to copy or follow"),
  })
    .partial().extend({ type: z.enum(ORDER_TYPES).default("offer") }),
  plan: async (args, call) => ({ items: [await planOrder(call, args)] }),
  apply: saveDraft,
});
