/** Gets the positions of many documents by the cheapest route that sevDesk turns out to offer. */
import { type Day, daysBetween } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { sumOf } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { positionList } from "../../sevdesk/document_lists.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { type List, openList, passesOver, readAll, readPage } from "../../sevdesk/lists.ts";
import { type Harvest, type Page, PROBE_ROWS } from "../../sevdesk/offsets.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import { type Books, early, once } from "../books.ts";
import { nameOf, readDocument, readPositions } from "./find.ts";
import { documentList } from "./read.ts";

/** As many single reads as fit into one call. */
const MAX_SINGLE_READS = 2500;
/** The positions of the bulk list that take as long as one single read. */
const POSITIONS_PER_READ = 300;
/** So many documents leave room in a first page for those between them. */
const SPARSE = 100;
/** Documents differ in their number of positions. */
const SPARE = 1.1;
/** Two edits within one second have the same time, so fresh edits are not kept. */
const FRESH_SECONDS = 60;

/** The documents of one kind whose positions are wanted, and those found so far. */
interface Search {
  books: Books;
  kind: DocumentKind;
  documents: readonly Document[];
  found: Map<Document, Position[]>;
  /** There are so few documents in their months that one request lists them all. */
  isSparse: boolean;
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

function embedding(books: Books, kind: DocumentKind): List<Document> {
  return documentList(books, kind, { embed: "positions" });
}

/** Lists the documents again, with their positions, month by month. */
async function findEmbedded(search: Search): Promise<void> {
  const months = Map.groupBy(
    missing(search),
    ({ date }) => date && (search.isSparse ? "all" : date.slice(0, 7)),
  );
  await Promise.all([...months].map(async ([month, documents]) => {
    if (!month) return;
    const days = documents.flatMap((document) => document.date ?? []).sort();
    const window = { from: days[0], to: days.at(-1) };
    const rows = await readAll(search.books.api, embedding(search.books, search.kind), window);
    const embedded = new Map(rows.map((row) => [row.id, row.positions]));
    for (const document of documents) offer(search, document, embedded.get(document.id));
  }));
}

function bulkList(books: Books, kind: DocumentKind): List<Position> {
  return { ...positionList(kind), firstRows: PROBE_ROWS, onPage: books.progress };
}

type Passes = AsyncGenerator<Harvest<Position>>;

/** What a first look tells about the routes to one kind's positions. */
interface Routes {
  embeds: boolean;
  /** Of the bulk list. */
  first: Page<Position>;
  /** How many rows from its end should hold the positions of the documents in question. */
  last?: number;
  /** The passes over the bulk list, if they have been begun and nobody has gone on with them. */
  begun?: Passes;
}

const routesKey = (kind: DocumentKind): string => `routes to positions:${kind}`;

function readRoutes(books: Books, kind: DocumentKind, from?: Day): Promise<Routes> {
  return once(books, routesKey(kind), async () => {
    const [later, first] = await Promise.all([
      kind === "invoice" ? undefined : readPage(books.api, embedding(books, kind), { from }, 1),
      openList(books.api, bulkList(books, kind)),
    ]);
    const each = first.rows.length / new Set(first.rows.map((row) => row.documentId)).size || 1;
    // Vouchers' positions are listed oldest first, and most questions are about recent ones.
    const last = kind === "voucher" ? Math.ceil((later?.total ?? 0) * each * SPARE) + 1 : undefined;
    return { embeds: Boolean(later?.rows[0]?.positions), first, last };
  });
}

function passesOf(books: Books, kind: DocumentKind, { first, last }: Routes): Passes {
  return passesOver(books.api, bulkList(books, kind), {}, first, last);
}

/** `passes` with the first of them under way. */
function begin(passes: Passes): Passes {
  const first = passes.next();
  early(first);
  return (async function* () {
    const { done, value } = await first;
    if (!done) yield value;
    yield* passes;
  })();
}

/** Starts on the positions of the period's vouchers, while their headers are being read. */
export function expectVoucherPositions(books: Books, { from, to }: Period): void {
  // Asked again, the positions are in the cache.
  const key = `positions from:${from}`;
  // The bulk list is read from its end, where most rows would be of later vouchers otherwise.
  const isRecent = daysBetween(to, books.today) <= daysBetween(from, to);
  const start = async (): Promise<void> => {
    const routes = await readRoutes(books, "voucher", from);
    if (isRecent && !routes.embeds) routes.begun ??= begin(passesOf(books, "voucher", routes));
  };
  if (!books.cache.get(key)) early(start());
  books.cache.set(key, {}, { size: 1 });
}

/**
 * Goes through the positions of the whole account while that beats single reads. Nearly all of
 * them may tie, so the list need not come out complete: the headers tell which documents are.
 */
async function findInBulk(search: Search, routes: Routes): Promise<void> {
  const { first, last, begun } = routes;
  routes.begun = undefined;
  const pays = (rows: number): boolean => missing(search).length * POSITIONS_PER_READ > rows;
  const unread = (first.total ?? 0) - first.rows.length;
  if (!begun && !pays(Math.min(unread, last ?? unread))) return;
  const passes = begun ?? passesOf(search.books, search.kind, routes);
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
  const { books, kind } = search;
  const [from] = missing(search).flatMap(({ date }) => date ?? []).sort();
  // The embed is known to work on invoices. On other kinds one row shows whether it does.
  const routes = kind === "invoice" ? undefined : await readRoutes(books, kind, from);
  if (!routes || routes.embeds) await findEmbedded(search);
  if (routes || missing(search).length > FEW_LOOKUPS) {
    await findInBulk(search, routes ?? await readRoutes(books, kind));
  }
}

/** Up to this many documents are read one by one. */
function fewFor({ books, kind, isSparse }: Search): number {
  // Credit notes are so few that the first page of the bulk list tends to be all of it.
  if (kind === "credit_note" || (kind === "invoice" && isSparse)) return 1;
  return books.memo.has(routesKey(kind)) ? 0 : FEW_LOOKUPS;
}

/** A document that is gone has no positions, and its sums would be filed under no account. */
async function readOwn(books: Books, document: Document): Promise<Position[]> {
  const { kind, id, gross } = document;
  const positions = await readPositions(books, document);
  if (positions.length > 0 || gross === 0 || await readDocument(books, kind, id)) return positions;
  throw new UserError(`Cannot finish: ${nameOf(document)} was deleted meanwhile. Try again.`);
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
    search.found.set(document, await readOwn(search.books, document));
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
  if (unknown.length > fewFor(search)) await findMany(search);
  await findSingly(search);
  for (const document of unknown) {
    const [key, positions] = [cacheKey(books, document), found.get(document)];
    if (key && positions) books.cache.set(key, positions, { size: positions.length + 1 });
  }
}

/**
 * Reads the positions of `documents`, which may be of several kinds, and looks them up. `among` is
 * the number of documents in the period that they were picked from.
 */
export async function positionLookup(
  books: Books,
  documents: readonly Document[],
  among = Infinity,
): Promise<(document: Document) => Position[] | undefined> {
  const found = new Map<Document, Position[]>();
  const isSparse = among <= SPARSE;
  const kinds = Map.groupBy(new Set(documents), (document) => document.kind);
  await Promise.all(
    [...kinds].map(([kind, documents]) => find({ books, kind, documents, found, isSparse })),
  );
  return (document) => found.get(document);
}
