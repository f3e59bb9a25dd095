/** Finds the documents that point at the records of a batch. */
import { lowestIdFirst } from "../../core/collections.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { fullList } from "../../sevdesk/document_lists.ts";
import { codeOf, KINDS } from "../../sevdesk/kinds.ts";
import { readAhead } from "../../sevdesk/read_ahead.ts";
import { type Query, refFilter } from "../../sevdesk/request.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { type Books, once } from "../books.ts";
import { queryDocuments } from "../documents/find.ts";

interface Relation {
  kind: DocumentKind;
  /** Selects the documents that can point at anything. */
  among?: Query;
  filter(id: string): Query;
  /** The id that a document points at. */
  target(document: Document): string | null | undefined;
}

/** By single reads or from the list, whichever is cheaper for a batch of that size. */
async function readPointing(
  books: Books,
  { kind, among, filter, target }: Relation,
  id: string,
  batchSize: number,
): Promise<Document[]> {
  const { rows, whole } = await once(
    books,
    `pointing ${kind} ${JSON.stringify(among)}`,
    () => readAhead(books.api, fullList(kind, among), () => batchSize),
  );
  const candidates = whole ? rows : await queryDocuments(books, kind, { ...among, ...filter(id) });
  return candidates.filter((row) => target(row) === id).sort(lowestIdFirst);
}

/** The cancellations, reminders or credit notes of an invoice, oldest first. */
export function readFollowUps(
  books: Books,
  invoiceId: string,
  type: "cancellation" | "reminder" | "credit_note",
  batchSize = 1,
): Promise<Document[]> {
  const relation: Relation = {
    kind: type === "credit_note" ? type : "invoice",
    among: { invoiceType: codeOf(KINDS.invoice.types, type) },
    filter: (id) => refFilter("origin", "Invoice", id),
    target: (row) =>
      row.type === type && row.origin?.objectName === "Invoice" ? row.origin.id : null,
  };
  return readPointing(books, relation, invoiceId, batchSize);
}

export function readDocumentsOfContact(
  books: Books,
  contactId: string,
  kind: DocumentKind,
  batchSize: number,
): Promise<Document[]> {
  const relation: Relation = {
    kind,
    filter: (id) => refFilter("contact", "Contact", id),
    target: (row) => row.contactId,
  };
  return readPointing(books, relation, contactId, batchSize);
}
