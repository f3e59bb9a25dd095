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
  makes: "invoice",
  destructive: false,
  description: "Write (make, prepare) a new invoice as a draft, to bill or charge a customer or " +
    "client for hours, days, work or goods: from positions, as a copy of an earlier one " +
    "(copyOf), or turn an order, offer or quote into one, also as an advance or deposit, or set " +
    "up a recurring one (repeat); returns id and totals. Prices are net; address, texts, terms " +
    "and tax rule are filled in. To issue it use sevdesk_document_finalize. Deutsch: eine neue " +
    "Rechnung schreiben (schreib, schreibe), erstellen (erstell, erstelle), stellen (stell), " +
    "kopieren, Stunden abrechnen (rechne ab), berechnen (berechne), fakturieren, E-Rechnung, " +
    "Abschlagsrechnung, Anzahlung, Anzahlungsrechnung, Teilrechnung, jeden Monat.",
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
