import * as z from "zod";
import { readCancellation, refuseCredited } from "../../accounting/lifecycle/cancel.ts";
import { wasMailed } from "../../accounting/lifecycle/mail.ts";
import {
  hasPayments,
  isReset,
  refuseLockedPayments,
  refuseReset,
  resetDocument,
  type ResetTarget,
} from "../../accounting/lifecycle/reset.ts";
import { refuse } from "../../accounting/lifecycle/transition.ts";
import { formatMoney } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import { BOOKED_KINDS } from "../../core/toolsets.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import { writeTool } from "../tool.ts";
import { outcomeOf, planDocuments, readBack, records } from "./batch.ts";
import { GERMAN } from "./german.ts";

const UNPAYS: Phrase = {
  en: "Removes all payments of the document. Bank lines open again, a line on a clearing " +
    "account is deleted, and a cash register gets a counter-entry dated today.",
  de: "Entfernt alle Zahlungen des Dokuments. Bankumsätze sind wieder offen, der Umsatz eines " +
    "Verrechnungskontos wird gelöscht, und eine Kasse erhält eine Gegenbuchung von heute.",
};

const DELIVERED: Phrase = {
  en: "It was mailed. A document that the customer has must be cancelled, not changed (GoBD).",
  de: "Es wurde versendet. Was der Kunde erhalten hat, wird storniert und nicht geändert (GoBD).",
};

export const tool = writeTool({
  name: "sevdesk_document_reset",
  title: "Reset documents",
  germanTitle: "Dokumente zurücksetzen",
  german: GERMAN,
  toolset: "docs",
  tier: "commit",
  effect: "converges",
  destructive: true,
  description: "Undo all payments of an invoice or voucher marked as paid by mistake, so that it " +
    "is unpaid, or reopen (revert) it as a draft. For an invoice that the customer has use " +
    "sevdesk_invoice_cancel. Deutsch: auf Entwurf zurücksetzen (setz, setze zurück), Zahlung, " +
    "Zuordnung rückgängig machen, aufheben, lösen, wieder öffnen.",
  input: z.object({
    kind: z.enum(BOOKED_KINDS),
    documents: records,
    to: z.enum(["open", "draft"]).describe("open only removes the payments"),
  }),
  plan: ({ kind, documents, to }, call) =>
    planDocuments<[FullDocument, ResetTarget]>(call, kind, documents, async (document) => {
      const { status, paid } = document;
      if (isReset(document, to) && document.type !== "template") {
        return { done: outcomeOf(document), data: [document, to] };
      }
      refuseReset(document, to);
      const [cancellation] = await Promise.all([
        readCancellation(call, document, documents.length),
        refuseCredited(call, "reset", document, documents.length),
        refuseLockedPayments(call, document, documents.length),
      ]);
      if (cancellation) refuse("reset", document, "it is cancelled for good. Write a new invoice");
      return {
        changes: [
          { field: "status", old: status, new: to },
          ...paid ? [{ field: "paid", old: formatMoney(paid), new: formatMoney(0) }] : [],
        ],
        warnings: to === "draft" && wasMailed(document) ? [DELIVERED] : [],
        irreversible: hasPayments(document) ? UNPAYS : undefined,
        data: [document, to],
      };
    }),
  async apply([document, to], steps) {
    await resetDocument(steps, document, to);
    return readBack(steps.call, document);
  },
});
