/** Gets the positions of many documents by the cheapest route that sevDesk turns out to offer. */
import { UserError } from "../../core/errors.ts";
import { sumOf } from "../../core/money.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { positionList } from "../../sevdesk/document_lists.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { type List, passesOver, readAll, readPage } from "../../sevdesk/lists.ts";
import { DEFAULT_PAGE_SIZE, type Page } from "../../sevdesk/offsets.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import type { Books } from "../books.ts";
import { readPositions } from "./find.ts";
import { documentList } from "./read.ts";

/** As many single reads as fit into one call. */
const MAX_SINGLE_READS = 2500;
/** The positions of the bulk list that take as long as one single read. */
const POSITIONS_PER_READ = 300;
/** Two edits within one second have the same time, so fresh edits are not kept. */
const FRESH_SECONDS = 60;

/** The documents of one kind whose positions are wanted, and those found so far. */
interface Search {
  books: Books;
  kind: DocumentKind;
  documents: readonly Document[];
  found: Map<Document, Position[]>;
}

function missing({ documents, found }: Search): Document[] {
  return documents.filter((document) => !found.has(document));
}

/** A discount on the whole document is stated net or gross, as its prices are. */
function addsUp({ net, gross, discounts }: Document, positions: readonly Position[]): boolean {
  const counted = positions.filter((position) => !position.optional);
  return sumOf(counted, (row) => row.net) + discounts === net ||
    sumOf(counted, (row) => row.gross) + discounts === gross;
}

function offer({ found }: Search, document: Document, positions: Position[] | undefined): void {
  if (positions && addsUp(document, positions)) found.set(document, positions);
}

function embedding({ books, kind }: Search): List<Document> {
  return documentList(books, kind, { embed: "positions" });
}

/** Lists the documents again, with their positions, for each month that has several. */
async function findEmbedded(search: Search): Promise<void> {
  const months = Map.groupBy(missing(search), (document) => document.date?.slice(0, 7));
  await Promise.all([...months].map(async ([month, documents]) => {
    if (!month || documents.length < 2) return;
    const days = documents.flatMap((document) => document.date ?? []).sort();
    const window = { from: days[0], to: days.at(-1) };
    const rows = await readAll(search.books.api, embedding(search), window);
    const embedded = new Map(rows.map((row) => [row.id, row.positions]));
    for (const document of documents) offer(search, document, embedded.get(document.id));
  }));
}

function bulkList({ books, kind }: Search): List<Position> {
  return { ...positionList(kind), onPage: books.progress };
}

function openBulk(search: Search): Promise<Page<Position>> {
  return readPage(search.books.api, bulkList(search), {}, DEFAULT_PAGE_SIZE);
}

/**
 * Goes through the positions of the whole account while that beats single reads. Nearly all of
 * them may tie, so the list need not come out complete: the headers tell which documents are.
 */
async function findInBulk(search: Search, first: Page<Position>): Promise<void> {
  const pays = (rows: number): boolean => missing(search).length * POSITIONS_PER_READ > rows;
  if (!pays(first.total ?? 0)) return;
  // Vouchers' positions are listed oldest first, and most questions are about recent ones.
  const last = search.kind === "voucher" ? 2 * missing(search).length : undefined;
  const passes = passesOver(search.books.api, bulkList(search), {}, first, last);
  for await (const { rows, total, next = total } of passes) {
    const owned = Map.groupBy(rows.values(), (position) => position.documentId);
    for (const document of missing(search)) {
      const positions = owned.get(document.id);
      if (positions && rows.size === total) search.found.set(document, positions);
      else offer(search, document, positions);
    }
    if (!pays(next || total)) return;
  }
}

async function findMany(search: Search): Promise<void> {
  // The embed is known to work on invoices. On other kinds one row shows whether it does.
  const [probe, first] = search.kind === "invoice" ? [] : await Promise.all([
    readPage(search.books.api, embedding(search), {}, 1),
    openBulk(search),
  ]);
  if (!probe || probe.rows[0]?.positions) await findEmbedded(search);
  if (first || missing(search).length > FEW_LOOKUPS) {
    await findInBulk(search, first ?? await openBulk(search));
  }
}

async function findSingly(search: Search): Promise<void> {
  const documents = missing(search);
  if (documents.length > MAX_SINGLE_READS) {
    throw new UserError(
      `Cannot read the positions of ${documents.length} ${KINDS[search.kind].label}s one by one; ` +
        `the limit is ${MAX_SINGLE_READS}. Ask for a shorter period.`,
    );
  }
  await Promise.all(documents.map(async (document) => {
    search.found.set(document, await readPositions(search.books, document));
    search.books.progress(1);
  }));
}

/** The key under which a document's positions are kept, unless they may change unnoticed. */
function cacheKey({ live, cache }: Books, document: Document): string | undefined {
  const { kind, id, status, updated, net, tax } = document;
  const isAtRest = status !== "draft" && updated > 0 &&
    updated < cache.perf.now() / 1000 - FRESH_SECONDS;
  return isAtRest && !live ? `positions:${kind}:${id}:${updated}:${net}:${tax}` : undefined;
}

async function find(search: Search): Promise<void> {
  const { books, found } = search;
  for (const document of search.documents) {
    const key = cacheKey(books, document);
    const kept = key && books.cache.get(key) as Position[] | undefined;
    if (kept) found.set(document, kept);
    else offer(search, document, document.positions);
  }
  const unknown = missing(search);
  // Credit notes are so few that the first page of the bulk list tends to be all of it.
  if (unknown.length > (search.kind === "credit_note" ? 1 : FEW_LOOKUPS)) await findMany(search);
  await findSingly(search);
  for (const document of unknown) {
    const [key, positions] = [cacheKey(books, document), found.get(document)];
    if (key && positions) books.cache.set(key, positions, { size: positions.length + 1 });
  }
}

/** Reads the positions of `documents`, which may be of several kinds, and looks them up. */
export async function positionLookup(
  books: Books,
  documents: readonly Document[],
): Promise<(document: Document) => Position[] | undefined> {
  const found = new Map<Document, Position[]>();
  const kinds = Map.groupBy(new Set(documents), (document) => document.kind);
  await Promise.all([...kinds].map(([kind, documents]) => find({ books, kind, documents, found })));
  return (document) => found.get(document);
}
