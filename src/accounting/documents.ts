/** Reads many documents at once. `document.ts` finds a single one. */
import type { Period } from "../core/period.ts";
import type { DocumentKind } from "../core/toolsets.ts";
import { codeOf, type DocumentStatus, type DocumentType, KINDS } from "../sevdesk/kinds.ts";
import { type List, readAll } from "../sevdesk/lists.ts";
import { type Query, refFilter } from "../sevdesk/request.ts";
import { type Document, documentSchemas } from "../sevdesk/wire/document.ts";
import type { Books } from "./books.ts";
import { byId } from "./resolve.ts";

export interface DocumentFilter {
  /** By document date. */
  period?: Partial<Period>;
  statuses?: readonly DocumentStatus[];
  /** Without it, invoices come without reminders and templates; vouchers come with templates. */
  type?: DocumentType;
  side?: Document["side"];
  contactId?: string;
}

export function documentList(books: Books, kind: DocumentKind, query: Query = {}): List<Document> {
  return {
    path: `/${KINDS[kind].model}`,
    query: { embed: KINDS[kind].contactField, ...query },
    schema: documentSchemas[kind],
    dayOf: (row) => row.date,
    onPage: books.progress,
  };
}

const HIDDEN_INVOICES: readonly DocumentType[] = ["reminder", "template"];

function queryOf(kind: DocumentKind, { type, side, contactId }: DocumentFilter): Query {
  return {
    [KINDS[kind].typeField]: type && codeOf(KINDS[kind].types, type),
    showAll: kind === "invoice" && type && HIDDEN_INVOICES.includes(type) || undefined,
    creditDebit: kind === "voucher" && side ? { expense: "C", revenue: "D" }[side] : undefined,
    ...refFilter("contact", "Contact", contactId),
  };
}

/** sevDesk drops filters without a word, so every row is tested here again. */
function fits(row: Document, { statuses, type, side, contactId }: DocumentFilter): boolean {
  const hidden = row.kind === "invoice" && HIDDEN_INVOICES.includes(row.type);
  return (type ? row.type === type : !hidden) && (!statuses || statuses.includes(row.status)) &&
    (!side || row.side === side) && (!contactId || row.contactId === contactId);
}

/** Every document that fits `filter`, each once, in no particular order. */
export async function readDocuments(
  books: Books,
  kind: DocumentKind,
  filter: DocumentFilter = {},
): Promise<Document[]> {
  // sevDesk takes one status per request.
  const lists = await Promise.all((filter.statuses ?? [undefined]).map((word) => {
    const status = word && codeOf(KINDS[kind].statuses, word);
    if (word && !status) return [];
    const list = documentList(books, kind, { ...queryOf(kind, filter), status });
    return readAll(books.api, list, filter.period);
  }));
  return [...byId(lists.flat()).values()].filter((row) => fits(row, filter));
}
