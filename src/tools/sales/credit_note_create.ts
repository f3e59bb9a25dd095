import * as z from "zod";
import { planCreditNote } from "../../accounting/drafts/credit_note.ts";
import { saveDraft } from "../../accounting/drafts/save.ts";
import { record } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { draftFields, invoiceFields } from "./fields.ts";
import { GERMAN } from "./german.ts";

export const tool = writeTool({
  name: "sevdesk_credit_note_create",
  title: "Draft a credit note",
  germanTitle: "Gutschrift oder Rechnungskorrektur anlegen",
  german: GERMAN,
  tier: "write",
  toolset: "credit-notes",
  effect: "repeats",
  makes: "credit_note",
  destructive: false,
  description: "Draft (write, issue) a credit note (memo) to refund or reimburse a customer for " +
    "an invoice, whole or partial; returns number and totals. For a Storno use " +
    "sevdesk_invoice_cancel. Deutsch: Gutschrift schreiben, erstellen (erstell, erstelle), " +
    "gutschreiben (schreib gut), Rechnungskorrektur, Erstattung, Rückerstattung, erstatten " +
    "(erstatte), Nachlass, Retoure, Provision.",
  input: z.object({
    invoice: record,
    ...draftFields,
    positions: draftFields.positions
      .describe(
        "What to credit, default all. A new name is a lump sum; a known one keeps its fields",
      ),
    servicePeriod: invoiceFields.servicePeriod,
    costCentre: invoiceFields.costCentre,
    selfBilling: z.enum(["commission", "royalty_assigned", "royalty_unassigned"])
      .describe("Pays contact; no invoice"),
  }).partial(),
  plan: async (args, call) => ({ items: [await planCreditNote(call, args)] }),
  apply: saveDraft,
});
