import type { Phrase } from "../../core/text.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { nameOf, readDocument } from "../documents/find.ts";
import { isOutdated } from "../dunning/letter.ts";
import { isUnpaid } from "../open_items/amount.ts";
import { readOpenDocuments } from "../open_items/documents.ts";
import { readCancellation } from "./cancel.ts";
import { wasMailed } from "./mail.ts";
import { refuse, refuseTemplate } from "./transition.ts";

async function readOwed(
  books: Books,
  invoiceId: string,
  batchSize: number,
): Promise<Document | undefined> {
  if (batchSize > FEW_LOOKUPS) {
    return (await readOpenDocuments(books)).map(({ document }) => document)
      .find(({ kind, id }) => kind === "invoice" && id === invoiceId);
  }
  const invoice = await readDocument(books, "invoice", invoiceId);
  return invoice && isUnpaid(invoice) ? invoice : undefined;
}

async function refuseOvertaken(
  books: Books,
  reminder: FullDocument,
  batchSize: number,
): Promise<void> {
  const { origin, status, details } = reminder;
  if (!origin) return;
  const invoice = await readOwed(books, origin.id, batchSize);
  if (!invoice) refuse("send", reminder, "its invoice is no longer open. Leave it out");
  if (status === "draft" && isOutdated(htmlToText(details.headText ?? ""), invoice)) {
    refuse(
      "send",
      reminder,
      "what is open on its invoice has changed since it was written. Delete it with " +
        "sevdesk_record_delete, and write a new one with sevdesk_reminder_create",
    );
  }
}

const MAILED: Phrase = {
  en: "It has been mailed before.",
  de: "Es wurde schon einmal per E-Mail versendet.",
};

/** Refuses what must not reach a customer, and gives the reasons to think twice about the rest. */
export async function sendingDoubts(
  books: Books,
  document: FullDocument,
  batchSize: number,
): Promise<Phrase[]> {
  refuseTemplate("send", document);
  if (document.type === "reminder") await refuseOvertaken(books, document, batchSize);
  const cancellation = await readCancellation(books, document, batchSize);
  const cancelled = cancellation && {
    en: `It is cancelled by ${nameOf(cancellation)}.`,
    de: `Sie ist durch ${cancellation.number} storniert.`,
  };
  return [...wasMailed(document) ? [MAILED] : [], ...cancelled ? [cancelled] : []];
}
