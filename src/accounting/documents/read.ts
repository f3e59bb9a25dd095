/** Reads many documents at once. `find.ts` finds a single one. */
import { byId } from "../../core/collections.ts";
import { addDays, type Day } from "../../core/day.ts";
import { canonicalJson } from "../../core/json.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { headerList } from "../../sevdesk/document_lists.ts";
import { codeOf, type DocumentStatus, type DocumentType, KINDS } from "../../sevdesk/kinds.ts";
import { type List, openList, readCounted, readRest, splitWindow } from "../../sevdesk/lists.ts";
import type { Selection } from "../../sevdesk/newest.ts";
import { STAGGER } from "../../sevdesk/offsets.ts";
import { type Query, refFilter } from "../../sevdesk/request.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { type Books, once } from "../books.ts";
import { readKept } from "./kept.ts";

interface DocumentFilter {
  /** By document date. */
  period?: Partial<Period>;
  statuses?: readonly DocumentStatus[];
  /** Without it, invoices come without reminders and templates; vouchers come with templates. */
  type?: DocumentType;
  side?: Document["side"];
  contactId?: string;
}

/** How to read. None of this changes which documents come back. */
export interface Reading {
  /** Into how many runs of days `period` is cut, so that they are read side by side. */
  windows?: number;
  /** Leaves the contact out, which makes rows smaller. `contactName` is then the document's own. */
  lean?: boolean;
  /** Asks for the positions too. `positionLookup` supplies those that do not come. */
  positions?: boolean;
  /** That of the list of open invoices: see `List`. */
  slotsAhead?: number;
}

export function documentList(books: Books, kind: DocumentKind, query: Query = {}): List<Document> {
  return { ...headerList(kind, query), onPage: books.progress };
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

/** One status or side as a filter of sevDesk's. */
export function selectionOf(
  kind: DocumentKind,
  { side, status }: { side?: Document["side"]; status?: DocumentStatus },
): Selection<Document> {
  const filter = { side, statuses: status && [status] };
  return {
    query: { ...queryOf(kind, filter), status: status && codeOf(KINDS[kind].statuses, status) },
    fits: (row) => fits(row, filter),
  };
}

/** How far back books are taken to be busy. The first window also holds everything older. */
const BUSY_DAYS = 730;

function windowsOf(period: Partial<Period>, count: number, today: Day): Partial<Period>[] {
  // Without an end, the list also holds undated rows, which lie in no window.
  if (!period.from && !period.to) return [];
  const to = period.to && period.to < today ? period.to : today;
  const busy = addDays(to, -BUSY_DAYS);
  const from = period.from && period.from > busy ? period.from : busy;
  return splitWindow(period, { from, to }, count, STAGGER);
}

/** sevDesk takes one status per request. Should it drop that filter, one list serves for all. */
async function readByStatus(
  books: Books,
  kind: DocumentKind,
  query: Query,
  filter: DocumentFilter & Reading,
): Promise<Document[]> {
  const { period = {}, statuses = [] } = filter;
  let unfiltered: Promise<Document[]> | undefined;
  const lists = await Promise.all(statuses.map(async (word) => {
    const status = codeOf(KINDS[kind].statuses, word);
    if (!status) return [];
    const slotsAhead = kind === "invoice" && word === "open" ? filter.slotsAhead : undefined;
    const list = { ...documentList(books, kind, { ...query, status }), slotsAhead };
    const first = await openList(books.api, list, period);
    const isDropped = first.rows.length !== first.total &&
      first.rows.some((row) => row.status !== word);
    if (!isDropped) return readRest(books.api, list, period, first);
    return unfiltered ??= readCounted(books.api, documentList(books, kind, query), period);
  }));
  return [...byId(lists.flat()).values()];
}

async function queryAll(
  books: Books,
  kind: DocumentKind,
  filter: DocumentFilter & Reading,
): Promise<Document[]> {
  const { period = {}, windows = 1, lean, positions } = filter;
  const embed = [!lean && KINDS[kind].contactField, positions && "positions"].filter(Boolean);
  const query = { ...queryOf(kind, filter), embed: embed.join() || undefined };
  const list = documentList(books, kind, query);
  const read = (): Promise<Document[]> =>
    readCounted(books.api, list, period, windowsOf(period, windows, books.today));
  const rows = await (filter.statuses
    ? readByStatus(books, kind, query, filter)
    // Orders never come to rest, so too few of them could be kept.
    : books.live || kind === "order"
    ? read()
    : readKept(books, { kind, list, period, hasContacts: !lean }, read));
  return rows.filter((row) => inPeriod(row.date, period) && fits(row, filter));
}

/** Every document that fits `filter`, each once, in no particular order. */
export async function readDocuments(
  books: Books,
  kind: DocumentKind,
  filter: DocumentFilter & Reading = {},
): Promise<Document[]> {
  const read = (): Promise<Document[]> => queryAll(books, kind, filter);
  if (books.live) return await read();
  return [...await once(books, `documents:${kind}:${canonicalJson(filter)}`, read)];
}
