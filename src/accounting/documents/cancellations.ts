import { inPeriod, type Period } from "../../core/period.ts";
import { cancellationPairs } from "../../sevdesk/document_lists.ts";
import type { DocumentStatus } from "../../sevdesk/kinds.ts";
import { readCounted } from "../../sevdesk/lists.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readDocuments } from "./read.ts";

/** sevDesk stores a cancelled invoice and its cancellation as paid, though no money moved. */
export type ShownStatus = DocumentStatus | "cancelled" | "cancellation";

function mayBeCancelled({ kind, type, status, paid }: Document): boolean {
  return kind === "invoice" && type !== "cancellation" && status === "paid" && !paid;
}

/** The status as people mean it, given the cancellations that may point at `document`. */
export function shownStatus(document: Document, cancelledIds: ReadonlySet<string>): ShownStatus {
  if (document.type === "cancellation" && document.status !== "draft") return "cancellation";
  return mayBeCancelled(document) && cancelledIds.has(document.id) ? "cancelled" : document.status;
}

export function cancelledBy(documents: readonly Document[]): Set<string> {
  return new Set(
    documents.flatMap(({ type, origin }) => type === "cancellation" && origin ? [origin.id] : []),
  );
}

/** Tells the status of any of `documents`. Cancellations are read only if one may apply. */
export async function statusLookup(
  books: Books,
  documents: readonly Document[],
): Promise<(document: Document) => ShownStatus> {
  const known = cancelledBy(documents);
  const inDoubt = documents.some((row) => mayBeCancelled(row) && !known.has(row.id));
  const cancelled = inDoubt
    ? cancelledBy(await readDocuments(books, "invoice", { type: "cancellation" }))
    : known;
  return (document) => shownStatus(document, cancelled);
}

/** The invoices of `period` that only sevDesk calls paid, if the cancellations alone tell them. */
export async function readFalselyPaid(
  books: Books,
  period: Partial<Period> = {},
): Promise<Set<string> | undefined> {
  const pairs = (await readCounted(books.api, cancellationPairs, {}))
    .filter(({ type }) => type === "cancellation");
  if (pairs.some(({ origin, original }) => origin && !original)) return undefined;
  const cancelled = cancelledBy(pairs);
  const ids = pairs.flatMap((row) => [row, row.original ?? row]).filter((row) =>
    row.status === "paid" && shownStatus(row, cancelled) !== "paid" && inPeriod(row.date, period)
  ).map(({ id }) => id);
  return new Set(ids);
}
