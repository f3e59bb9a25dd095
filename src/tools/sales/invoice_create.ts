import * as z from "zod";
import { planInvoice } from "../../accounting/drafts/invoice.ts";
import { saveDraft } from "../../accounting/drafts/save.ts";
import { amount, day, record } from "../fields.ts";
import { recipientFields } from "../master_data/fields.ts";
import { writeTool } from "../tool.ts";
import { dealFields, draftFields, invoiceFields } from "./fields.ts";
import { GERMAN } from "./german.ts";

export const tool = writeTool({
  name: "sevdesk_invoice_create",
  title: "Draft an invoice",
  germanTitle: "Rechnungsentwurf anlegen",
  german: GERMAN,
  tier: "write",
  toolset: "invoices",
  effect: "repeats",
  destructive: false,
  description: "Write a new invoice as a draft, to bill or charge a customer for hours or " +
    "goods: from positions, like an earlier one (copyOf), or from an order, also as an advance " +
    "or deposit; returns id and totals. Prices are net; address, texts, terms and tax rule are " +
    "filled in. To issue it use sevdesk_document_finalize. Deutsch: Rechnung schreiben " +
    "(schreib), erstellen (erstell, erstelle), Stunden abrechnen, E-Rechnung, " +
    "Abschlagsrechnung, Anzahlung, Teilrechnung, stellen, berechnen.",
  input: z.object({
    ...draftFields,
    ...dealFields,
    ...invoiceFields,
    newContact: z.object(recipientFields).partial().describe("Instead of contact"),
    copyOf: record.describe(
      "Needs servicePeriod; a position with a known name keeps its other fields",
    ),
    order: record.describe("Bills this offer or order. A Schlussrechnung is written in sevDesk"),
    billAs: z.enum(["partial", "advance"]).describe("Part of order, by one of the next three"),
    billPercent: z.number().min(0).max(100),
    billNet: amount,
    billGross: amount,
    repeat: z.enum(["weekly", "monthly", "quarterly", "half_yearly", "yearly"])
      .describe("Recurring template, from date"),
    repeatUntil: day,
    autoGenerate: z.boolean().describe("sevDesk writes each one by itself"),
  }).partial(),
  plan: async (args, call) => ({ items: [await planInvoice(call, args)] }),
  apply: saveDraft,
});
