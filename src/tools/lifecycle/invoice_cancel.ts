import * as z from "zod";
import { rereadDocument } from "../../accounting/documents/find.ts";
import { planCorrection } from "../../accounting/drafts/invoice.ts";
import { type DraftData, saveDraft } from "../../accounting/drafts/save.ts";
import type { LineWish } from "../../accounting/drafts/wishes.ts";
import {
  cancelInvoice,
  readCancellation,
  refuseCancel,
  refuseCredited,
} from "../../accounting/lifecycle/cancel.ts";
import { UserError } from "../../core/errors.ts";
import type { Phrase, Warning } from "../../core/text.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import type { Call } from "../call.ts";
import type { Outcome } from "../plan.ts";
import { positions } from "../sales/fields.ts";
import { writeTool } from "../tool.ts";
import { type Particulars, planDocuments, records } from "./batch.ts";
import { GERMAN } from "./german.ts";

const CANCELS: Phrase = {
  en: "A cancellation is final: sevDesk issues a cancellation invoice under the next number.",
  de: "Ein Storno ist endgültig: sevDesk erstellt eine Stornorechnung mit der nächsten Nummer.",
};

const PAID: Warning = {
  en: "It is paid. Cancelling refunds nothing, and its payments stay booked on it.",
  advice: "For them to pay a corrected invoice, remove them before cancelling, with " +
    "sevdesk_document_reset (to: open). Afterwards they cannot be moved.",
  de: "Sie ist bezahlt. Das Storno erstattet nichts, und die Zahlungen bleiben darauf gebucht.",
};

const NO_DRAFT: Warning = {
  en: "It was cancelled before, so no draft is made.",
  advice: "Use sevdesk_invoice_create with copyOf.",
  de: "Sie war schon storniert; ein Entwurf wird nicht angelegt.",
};

function outcomeOf(invoice: Document, cancellation: Document): Outcome {
  const { id, number } = invoice;
  const made = { cancellationId: cancellation.id, cancellationNumber: cancellation.number };
  return { id, number, status: "cancelled", ...made, webUrl: documentUrl(invoice) };
}

async function planCancel(
  call: Call,
  invoice: FullDocument,
  correction: { positions?: LineWish[] } | undefined,
  batchSize: number,
): Promise<Particulars<[FullDocument, DraftData?]>> {
  refuseCancel(invoice);
  const earlier = await readCancellation(call, invoice, batchSize);
  if (earlier) {
    const warnings = correction ? [NO_DRAFT] : [];
    return { done: outcomeOf(invoice, earlier), warnings, data: [invoice] };
  }
  const [copy] = await Promise.all([
    correction && planCorrection(call, invoice, correction.positions),
    refuseCredited(call, "cancel", invoice, batchSize),
  ]);
  return {
    row: { correctedDraft: copy?.row.gross },
    details: copy && { ...copy.row, ...copy.details },
    warnings: [...invoice.status === "paid" ? [PAID] : [], ...copy?.warnings ?? []],
    irreversible: CANCELS,
    records: ["numbers:invoice"],
    data: [invoice, copy?.data],
  };
}

export const tool = writeTool({
  name: "sevdesk_invoice_cancel",
  title: "Cancel invoices",
  germanTitle: "Rechnungen stornieren",
  german: GERMAN,
  toolset: "invoices",
  tier: "commit",
  effect: "converges",
  destructive: true,
  description: "Cancel (void, reverse) a wrong invoice that was issued or sent, to correct and " +
    "reissue it; returns the cancellation invoice and any corrected draft, both unsent. A " +
    "paid one keeps its payments for good, unless sevdesk_document_reset removes them first. To " +
    "refund a part use sevdesk_credit_note_create. Deutsch: Rechnung stornieren (stornier, " +
    "storniere), Storno, Stornierung, Stornorechnung, zurückziehen, korrigieren (korrigiere), " +
    "falsch, falsche.",
  input: z.object({
    invoices: records,
    correctedDraft: z.boolean().optional().describe("Also draft a copy to correct"),
    positions: positions.optional().describe(
      "All positions of that draft, if any change; a known name keeps its other fields",
    ),
  }),
  plan({ invoices, positions, correctedDraft = positions !== undefined }, call) {
    if (positions && (invoices.length > 1 || !correctedDraft)) {
      throw new UserError("Cannot cancel: positions are for the corrected draft of one invoice.");
    }
    const correction = correctedDraft ? { positions } : undefined;
    return planDocuments(
      call,
      "invoice",
      invoices,
      (invoice) => planCancel(call, invoice, correction, invoices.length),
    );
  },
  async apply([invoice, copy], steps) {
    const id = await cancelInvoice(steps, invoice);
    const outcome = outcomeOf(invoice, await rereadDocument(steps.call, { kind: "invoice", id }));
    steps.note(outcome);
    if (!copy) return outcome;
    const note = (draft: Outcome): void => steps.note({ ...outcome, draftId: draft.id });
    const draft = await saveDraft(copy, { ...steps, note });
    return { ...outcome, draftId: draft.id, warnings: draft.warnings };
  },
});
