import type { DocumentKind } from "../../core/toolsets.ts";
import { kindOfModel } from "../../sevdesk/kinds.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readDerived, readDocument } from "./find.ts";

/** What can be made from each kind. */
const DERIVED: Readonly<Record<DocumentKind, readonly DocumentKind[]>> = {
  invoice: ["invoice", "credit_note"],
  order: ["order", "invoice"],
  credit_note: [],
  voucher: [],
};

/** The document that this one was made from, and those made from it. */
export async function readRelated(
  books: Books,
  document: Document,
): Promise<{ source: Document | undefined; derived: Document[] }> {
  const { origin } = document;
  const sourceKind = kindOfModel(origin?.objectName ?? "");
  const [source, derived] = await Promise.all([
    origin && sourceKind ? readDocument(books, sourceKind, origin.id) : undefined,
    Promise.all(DERIVED[document.kind].map((kind) => readDerived(books, document, kind))),
  ]);
  return { source, derived: derived.flat() };
}
