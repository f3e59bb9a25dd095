import { lowestIdFirst } from "../../core/collections.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readDocuments } from "../documents/read.ts";
import { totalsOf } from "./totals.ts";

/** The documents with the draft's type, contact, date and total, oldest first. */
export async function readTwins(books: Books, draft: Draft): Promise<Document[]> {
  const { kind, type, contactId, date, currency, lines } = draft;
  if (!contactId) return [];
  const period = { from: date, to: date };
  const { gross } = totalsOf(draft);
  // Credit notes have only one type, and no filter for it.
  const filter = { contactId, period, type: kind === "credit_note" ? undefined : type };
  return (await readDocuments(books, kind, filter)).filter((row) =>
    // sevDesk may round each line the other way.
    row.currency === currency && Math.abs(ownGross(row) - gross) <= lines.length
  ).sort(lowestIdFirst);
}
