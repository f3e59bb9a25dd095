import * as z from "zod";
import { applyUpdate, planUpdate } from "../../accounting/drafts/update.ts";
import { kind, record, text } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { dealFields, draftFields, invoiceFields, orderPositions } from "./fields.ts";
import { GERMAN } from "./german.ts";

const tags = z.array(text(100)).max(20);

const changes = z.object({
  ...draftFields,
  ...dealFields,
  ...invoiceFields,
  positions: orderPositions.describe("The whole new list; a known name keeps its other fields"),
  addTags: tags,
  removeTags: tags,
  answer: z.enum(["accepted", "rejected"]),
}).partial();

export const tool = writeTool({
  name: "sevdesk_document_update",
  title: "Change a draft, tags or an offer's answer",
  germanTitle: "Beleg ändern",
  german: GERMAN,
  tier: "write",
  toolset: "docs",
  effect: "converges",
  destructive: true,
  description: "Edit a draft invoice, offer (quote) or credit note, or a recurring template " +
    "(change a quantity, price, discount or text, add or remove a line), tag any document, or " +
    "mark an offer as accepted or rejected; returns old and new values. For a finalized invoice " +
    "use sevdesk_invoice_cancel. Deutsch: Entwurf, Rechnungsentwurf ändern (ändere), bearbeiten, " +
    "ergänzen (ergänze), anpassen, Position, Menge, Rabatt, Angebot angenommen, zugesagt, " +
    "abgelehnt, abgesagt, Schlagwort.",
  input: z.object({ kind, document: record.describe("Id or number"), ...changes.shape }),
  plan: async (args, call) => ({ items: [await planUpdate(call, args)] }),
  apply: applyUpdate,
});
