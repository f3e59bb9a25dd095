/**
 * Keeps long lists of documents between calls, and brings them up to date in one round of small
 * requests. Whenever those leave a doubt, the list is read afresh.
 */
import { byId } from "../../core/collections.ts";
import { canonicalJson } from "../../core/json.ts";
import type { Period } from "../../core/period.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { type List, openList, readOne, readPage, readRest } from "../../sevdesk/lists.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Query } from "../../sevdesk/request.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { type Books, once } from "../books.ts";
import { queryContacts } from "../contacts/read.ts";

/** A shorter list is read again sooner than it is checked. */
const WORTH_KEEPING = 400;
/** Longer than a call lasts, so it covers edits made while the pages were being read. */
const SLACK_SECONDS = 60;

interface Source {
  kind: DocumentKind;
  list: List<Document>;
  period: Partial<Period>;
  /** The rows hold their contacts' names, and renaming a contact does not touch its documents. */
  hasContacts: boolean;
}

interface Kept {
  /** All that sevDesk counts in the list, whichever of its filters it has dropped. */
  rows: ReadonlyMap<string, Document>;
  /** On sevDesk's clock, every edit that `rows` may lack is later than this. */
  since: number;
}

function filtered(list: List<Document>, query: Query): List<Document> {
  return { ...list, query: { ...list.query, ...query } };
}

async function readEdited(
  books: Books,
  { list, period }: Source,
  since: number,
): Promise<Document[] | undefined> {
  const page = await readPage(books.api, filtered(list, { updateAfter: since }), period);
  return byId(page.rows).size === page.total ? page.rows : undefined;
}

/** Paying, finalizing and resetting may leave `update` alone, so all that is not paid is read. */
function readUnsettled(
  books: Books,
  { kind, list, period }: Source,
): Promise<Document[] | undefined>[] {
  return Object.entries(KINDS[kind].statuses)
    .filter(([, word]) => word !== "paid" && word !== "ended")
    .map(async ([status, word]) => {
      const ofStatus = filtered(list, { status });
      const first = await openList(books.api, ofStatus, period);
      const isDropped = first.rows.some((row) => row.status !== word);
      return isDropped ? undefined : readRest(books.api, ofStatus, period, first);
    });
}

async function readNewNames(books: Books, since: number): Promise<Map<string, string>> {
  const read = (): ReturnType<typeof queryContacts> => queryContacts(books, { updateAfter: since });
  const contacts = await once(books, `contacts since:${since}`, read);
  return new Map(contacts.filter((row) => row.updated >= since).map((row) => [row.id, row.name]));
}

/** The list as it is now, or `undefined` if only reading all of it can tell. */
async function revalidate(
  books: Books,
  source: Source,
  kept: Kept,
): Promise<Kept["rows"] | undefined> {
  const { kind, list, period } = source;
  const [{ total }, names, ...lists] = await Promise.all([
    readPage(books.api, list, period, 1),
    source.hasContacts ? readNewNames(books, kept.since) : undefined,
    readEdited(books, source, kept.since),
    ...readUnsettled(books, source),
  ]);
  if (total === null || !lists.every((rows) => rows !== undefined)) return undefined;
  const fresh = byId(lists.flat());
  const isRenamed = ({ contactId, contactName }: Document): boolean =>
    (names?.get(contactId ?? "") ?? contactName) !== contactName;
  // What was unsettled and no longer is has been paid, cancelled or deleted.
  const doubtful = kept.rows.values()
    .filter((row) => !fresh.has(row.id) && (row.status !== "paid" || isRenamed(row))).toArray();
  if (doubtful.length > FEW_LOOKUPS) return undefined;
  const rows = new Map([...kept.rows, ...fresh]);
  await Promise.all(doubtful.map(async ({ id }) => {
    const embed = list.query?.embed;
    const row = await readOne(books.api, KINDS[kind].model, id, list.schema, { embed });
    if (row) rows.set(id, row);
    else rows.delete(id);
  }));
  // A row that was deleted or moved to another period shows in nothing but the count.
  return rows.size === total ? rows : undefined;
}

/** The rows of `source`: those kept from an earlier call if they still hold, else from `read`. */
export async function readKept(
  books: Books,
  source: Source,
  read: () => Promise<Document[]>,
): Promise<Document[]> {
  const { cache } = books;
  const key = canonicalJson([source.list.path, source.list.query, source.period]);
  const kept = cache.get(key) as Kept | undefined;
  const current = kept && await revalidate(books, source, kept);
  if (kept && current) {
    // Changed in place, since storing it again would restart its time in the cache.
    kept.rows = current;
    return [...current.values()];
  }
  cache.delete(key);
  const start = cache.perf.now();
  const rows = await read();
  if (rows.length < WORTH_KEEPING) return rows;
  // Our clock may run ahead of sevDesk's, and an edit in the future tells nothing of sevDesk's.
  const newest = rows.reduce(
    (latest, { updated }) => updated > start / 1000 ? latest : Math.max(latest, updated),
    0,
  );
  const since = newest - SLACK_SECONDS;
  const size = rows.reduce((sum, row) => sum + 1 + (row.positions?.length ?? 0), 0);
  // Without times of edit, nothing could tell that a row has changed.
  if (newest > 0) cache.set(key, { rows: byId(rows), since }, { size, start });
  return rows;
}
