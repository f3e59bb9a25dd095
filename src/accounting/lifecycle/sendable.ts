import type { Phrase } from "../../core/text.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Books } from "../books.ts";
import { type FullDocument, nameOf, readDocument } from "../document.ts";
import { isUnpaid } from "../open_amount.ts";
import { readOpenDocuments } from "../open_documents.ts";
import { readCancellation } from "./cancel.ts";
import { wasMailed } from "./mail.ts";
import { refuse, refuseTemplate } from "./transition.ts";

async function isStillOwed(books: Books, invoiceId: string, batchSize: number): Promise<boolean> {
  if (batchSize > FEW_LOOKUPS) {
    const open = await readOpenDocuments(books);
    return open.some(({ document: { kind, id } }) => kind === "invoice" && id === invoiceId);
  }
  const invoice = await readDocument(books, "invoice", invoiceId);
  return invoice !== undefined && isUnpaid(invoice);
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
  const { type, origin } = document;
  if (type === "reminder" && origin && !await isStillOwed(books, origin.id, batchSize)) {
    refuse("send", document, "its invoice is no longer open. Leave it out");
  }
  const cancellation = await readCancellation(books, document, batchSize);
  const cancelled = cancellation && {
    en: `It is cancelled by ${nameOf(cancellation)}.`,
    de: `Sie ist durch ${cancellation.number} storniert.`,
  };
  return [...wasMailed(document) ? [MAILED] : [], ...cancelled ? [cancelled] : []];
}
