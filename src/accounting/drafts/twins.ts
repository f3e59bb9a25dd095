import { lowestIdFirst } from "../../core/collections.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import { type Books, once } from "../books.ts";
import { readDocuments } from "../documents/read.ts";
import { totalsOf } from "./totals.ts";

type Kind = Pick<Draft, "kind" | "type" | "date">;

/** For every contact, so that it can be asked before the contact is known. */
export function readSameDay(books: Books, { kind, type, date }: Kind): Promise<Document[]> {
  // Credit notes have only one type, and no filter for it.
  const filter = {
    period: { from: date, to: date },
    type: kind === "credit_note" ? undefined : type,
  };
  return readDocuments(books, kind, filter);
}

/** The same for a plan, which asks for it early and for each item. */
export function plannedSameDay(books: Books, draft: Kind): Promise<Document[]> {
  const { kind, type, date } = draft;
  return once(books, `same day:${kind}:${type}:${date}`, () => readSameDay(books, draft));
}

/** Those of `sameDay` with the draft's contact and total, oldest first. */
export function twinsAmong(sameDay: readonly Document[], draft: Draft): Document[] {
  const { contactId, currency, lines } = draft;
  const { gross } = totalsOf(draft);
  return sameDay.filter((row) =>
    contactId && row.contactId === contactId && row.currency === currency &&
    // sevDesk may round each line the other way.
    Math.abs(ownGross(row) - gross) <= lines.length
  ).sort(lowestIdFirst);
}
