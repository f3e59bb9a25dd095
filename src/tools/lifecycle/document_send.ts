import * as z from "zod";
import { expectChannels } from "../../accounting/contacts/read.ts";
import { rereadDocument } from "../../accounting/documents/find.ts";
import { finalizeDocument } from "../../accounting/lifecycle/finalize.ts";
import {
  composeMail,
  type MailWish,
  sendMail,
  withNumber,
} from "../../accounting/lifecycle/mail.ts";
import { sendingDoubts } from "../../accounting/lifecycle/sendable.ts";
import type { Phrase } from "../../core/text.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import type { Mail } from "../../sevdesk/writes/actions.ts";
import type { Call } from "../call.ts";
import { email, heading, text } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { outcomeOf, type Particulars, planDocuments, readBack, records } from "./batch.ts";
import { GERMAN } from "./german.ts";
import { BINDS, planIssuing } from "./issuing.ts";

interface Sending {
  document: FullDocument;
  mail: Mail;
}

const SENDS: Phrase = {
  en: "A mail cannot be recalled.",
  de: "Eine E-Mail lässt sich nicht zurückholen.",
};
const BINDS_AND_SENDS: Phrase = { en: `${SENDS.en} ${BINDS.en}`, de: `${SENDS.de} ${BINDS.de}` };

/** A line break would start another header, and an encoded word hides its text from the preview. */
const subject = heading.refine(
  (value) => !/[\p{Cc}\p{Zl}\p{Zp}]|=\?[^?]*\?[bq]\?/iu.test(value),
  "must be one line of plain text",
);
const copies = z.array(email).max(10).optional();

function strangerWarning(strangers: readonly string[], { contactName }: FullDocument): Phrase {
  return {
    en: `Not on file for ${contactName}: ${strangers.join(", ")}.`,
    de: `Nicht bei ${contactName} hinterlegt: ${strangers.join(", ")}.`,
  };
}

async function planSending(
  call: Call,
  document: FullDocument,
  wish: MailWish,
  batchSize: number,
): Promise<Particulars<Sending>> {
  const isDraft = document.status === "draft";
  const doubts = await sendingDoubts(call, document, batchSize);
  const [{ mail, strangers }, issuing] = await Promise.all([
    composeMail(call, document, wish),
    isDraft ? planIssuing(call, "send", document, batchSize) : undefined,
  ]);
  const shown = issuing?.records.length ? mail : withNumber(mail, document.number);
  return {
    row: {
      to: mail.to,
      cc: mail.cc.join(", ") || undefined,
      bcc: mail.bcc.join(", ") || undefined,
      notOnFile: strangers.join(", ") || undefined,
      attachment: mail.xml ? "XML" : "PDF",
      finalizes: isDraft || undefined,
    },
    details: { subject: shown.subject, text: shown.text, ...issuing?.details },
    warnings: [
      ...strangers.length > 0 ? [strangerWarning(strangers, document)] : [],
      ...doubts,
      ...issuing?.warnings ?? [],
    ],
    irreversible: isDraft && document.kind !== "order" ? BINDS_AND_SENDS : SENDS,
    records: issuing?.records,
    data: { document, mail },
  };
}

export const tool = writeTool({
  name: "sevdesk_document_send",
  title: "Send by e-mail",
  germanTitle: "Per E-Mail versenden",
  german: GERMAN,
  toolset: "docs",
  tier: "external",
  effect: "repeats",
  undoneBy: ({ recordStatus }) => recordStatus === "draft",
  // `planIssuing`: sending a draft finalizes it, which may lock it.
  destructive: true,
  description: "Send or resend (again) an invoice, reminder, credit note or offer (quote) to the " +
    "customer or client by email, finalizing drafts. Without a mail: sevdesk_document_finalize. " +
    "Deutsch: Rechnung, Mahnung, Mahnungen, Angebot per E-Mail senden (sende), schicken (schick, " +
    "schicke), verschicken (verschick, verschicke), versenden (versende), mailen (maile), " +
    "rausschicken.",
  input: z.object({
    kind: z.enum(["invoice", "credit_note", "order"]),
    documents: records.describe("Ids or numbers. A reminder is kind invoice, by its id"),
    to: email.optional().describe("Default: the contact's address"),
    cc: copies,
    bcc: copies,
    subject: subject.optional(),
    text: text(10_000).optional().describe("Plain text; {number} is filled in"),
    attach: z.enum(["pdf", "xml"]).optional().describe("Default: xml for e-invoices"),
  }),
  async plan({ kind, documents, ...wish }, call) {
    const channels = expectChannels(call, documents.length);
    const [plan] = await Promise.all([
      planDocuments(call, kind, documents, async (document) => {
        await channels;
        return planSending(call, document, wish, documents.length);
      }),
      channels,
    ]);
    return plan;
  },
  async apply({ document, mail }, steps) {
    let { number } = document;
    // First, since the mail names the number and the draft of an e-invoice cannot be rendered.
    if (document.status === "draft") {
      await finalizeDocument(steps, document);
      const finalized = await rereadDocument(steps.call, document);
      steps.note(outcomeOf(finalized));
      number = finalized.number;
    }
    await sendMail(steps, document, withNumber(mail, number));
    return { ...await readBack(steps.call, document), sentTo: [mail.to, ...mail.cc, ...mail.bcc] };
  },
});
