import * as z from "zod";
import { finalizeDocument } from "../../accounting/lifecycle/finalize.ts";
import { refuseTemplate } from "../../accounting/lifecycle/transition.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import { kind } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { outcomeOf, planDocuments, readBack, records } from "./batch.ts";
import { GERMAN } from "./german.ts";
import { BINDS, expectIssuing, planIssuing } from "./issuing.ts";

export const tool = writeTool({
  name: "sevdesk_document_finalize",
  title: "Finalize drafts",
  germanTitle: "Entwürfe abschließen",
  german: GERMAN,
  toolset: "docs",
  tier: "commit",
  effect: "converges",
  // `lockWarning`: an account can be set to lock what is finalized.
  destructive: true,
  description: "Finalize (issue, finish, complete) a draft invoice, draft invoices or other " +
    "drafts without mailing them; returns their numbers. To mail them use sevdesk_document_send. " +
    "Deutsch: Rechnung, Entwurf, Entwürfe, Rechnungsentwurf, Rechnungsentwürfe fertigstellen " +
    "(stell fertig), abschließen, finalisieren (finalisiere), freigeben, ausstellen.",
  input: z.object({ kind, documents: records }),
  plan({ kind, documents }, call) {
    expectIssuing(call, kind, documents);
    return planDocuments<FullDocument>(call, kind, documents, async (document) => {
      refuseTemplate("finalize", document);
      if (document.status !== "draft") return { done: outcomeOf(document), data: document };
      return {
        ...await planIssuing(call, "finalize", document, documents.length),
        irreversible: kind === "voucher" || kind === "order" ? undefined : BINDS,
        data: document,
      };
    });
  },
  async apply(draft, steps) {
    await finalizeDocument(steps, draft);
    return readBack(steps.call, draft);
  },
});
