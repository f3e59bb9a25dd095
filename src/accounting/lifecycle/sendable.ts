import { type Day, germanDay } from "../../core/day.ts";
import type { Phrase } from "../../core/text.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import { type Books, early } from "../books.ts";
import { nameOf, readDocument } from "../documents/find.ts";
import { deadlineIn, isOutdated } from "../dunning/letter.ts";
import { bankDoubts } from "../dunning/standing.ts";
import { readMatches } from "../matching/read.ts";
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

function lapsedDoubt(deadline: Day): Phrase {
  return {
    en: `Its deadline, ${deadline}, has passed.`,
    de: `Ihre Zahlungsfrist, der ${germanDay(deadline)}, ist verstrichen.`,
  };
}

/** A finalized reminder may have reached the customer, so a copy may state what held then. */
async function reminderDoubts(
  books: Books,
  reminder: FullDocument,
  batchSize: number,
): Promise<Phrase[]> {
  const { origin, status, details } = reminder;
  if (!origin) return [];
  early(readMatches(books));
  const invoice = await readOwed(books, origin.id, batchSize);
  if (!invoice) refuse("send", reminder, "its invoice is no longer open. Leave it out");
  const isDraft = status === "draft";
  const stale = (cause: string): never => {
    const drop = isDraft ? "Delete it with sevdesk_record_delete" : "Leave it out";
    refuse("send", reminder, `${cause}. ${drop}, and write a new one with sevdesk_reminder_create`);
  };
  if (invoice.contactId !== reminder.contactId) {
    stale(`it is addressed to ${reminder.contactName}, and its invoice to ${invoice.contactName}`);
  }
  const text = htmlToText(details.headText ?? "");
  if (isDraft && isOutdated(text, invoice)) {
    stale("what is open on its invoice has changed since it was written");
  }
  const deadline = deadlineIn(text);
  const lapsed = deadline !== undefined && deadline < books.today;
  if (isDraft && lapsed) stale(`its deadline, ${deadline}, has passed`);
  return [...await bankDoubts(books, invoice), ...lapsed ? [lapsedDoubt(deadline)] : []];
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
  const doubts = document.type === "reminder"
    ? await reminderDoubts(books, document, batchSize)
    : [];
  const cancellation = await readCancellation(books, document, batchSize);
  const cancelled = cancellation && {
    en: `It is cancelled by ${nameOf(cancellation)}.`,
    de: `Sie ist durch ${cancellation.number} storniert.`,
  };
  return [...doubts, ...wasMailed(document) ? [MAILED] : [], ...cancelled ? [cancelled] : []];
}
