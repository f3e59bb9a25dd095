/** Finds and reads the documents that a person names, always live. */
import { byId, lowestIdFirst } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { formatMoney } from "../../core/money.ts";
import { fold } from "../../core/text.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { embedOf, fullList, fullSchema, positionList } from "../../sevdesk/document_lists.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { readAll, readOne, readPage } from "../../sevdesk/lists.ts";
import { FEW_LOOKUPS, readAhead } from "../../sevdesk/read_ahead.ts";
import { type Query, refFilter } from "../../sevdesk/request.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import { asPrinted, type Position } from "../../sevdesk/wire/position.ts";
import { type Books, once } from "../books.ts";
import { explicitId, onlyMatch, possibleId } from "../resolve.ts";

const RECENT_ROWS = 100;
const MAX_OFFERED = 5;

/** Asks sevDesk each time, so it also serves to read back after a write. */
export function readDocument(
  books: Pick<Books, "api">,
  kind: DocumentKind,
  id: string,
): Promise<FullDocument | undefined> {
  return readOne(books.api, KINDS[kind].model, id, fullSchema(kind), embedOf(kind));
}

/** The documents that `query` selects, reminders and templates included. Test them again. */
export function queryDocuments(
  books: Pick<Books, "api">,
  kind: DocumentKind,
  query: Query,
): Promise<FullDocument[]> {
  return readAll(books.api, fullList(kind, query));
}

function numberFilter(kind: DocumentKind, number: string): Query {
  return { [kind === "voucher" ? "descriptionLike" : KINDS[kind].numberField]: number };
}

async function readByNumber(
  books: Books,
  kind: DocumentKind,
  number: string,
): Promise<FullDocument[]> {
  return (await queryDocuments(books, kind, numberFilter(kind, number)))
    .filter((row) => fold(row.number ?? "") === fold(number));
}

/** `invoice RE-1042`, or `invoice 42` while it has no number. */
export function nameOf(document: Document): string {
  return `${KINDS[document.kind].label} ${document.number ?? document.id}`;
}

export type DocumentFinder = (said: string) => Promise<FullDocument>;

function unseenIds(batch: readonly string[], seen: readonly FullDocument[]): string[] {
  const known = byId(seen);
  return batch.flatMap((said) => possibleId(said) ?? []).filter((id) => !known.has(id));
}

/** The requests that `batch` needs. Only the whole list shows that no older row shares a number. */
function lookupsFor(batch: readonly string[], seen: readonly FullDocument[]): number {
  return unseenIds(batch, seen).length + batch.filter((said) => !explicitId(said)).length;
}

function describe(row: FullDocument): string {
  return `${row.number ?? "no number"} (id ${row.id}, ${row.contactName}, ${row.date}, ` +
    `${formatMoney(row.gross)})`;
}

function onlyDocument(
  kind: DocumentKind,
  said: string,
  identified: FullDocument | undefined,
  numbered: readonly FullDocument[],
): FullDocument {
  // A reminder can carry the number of its invoice, and a template that of its vouchers.
  const proper = numbered.filter((row) => row.type !== "reminder" && row.type !== "template");
  const matches = [...identified ? [identified] : [], ...proper.length > 0 ? proper : numbered];
  return onlyMatch([...byId(matches).values()], {
    what: KINDS[kind].label,
    said,
    describe,
    lookup: `sevdesk_${kind}_list (by contact or text), and pass the id or the whole number`,
  });
}

/** Digits may be the end of a number, as 1236 is of RE-1236. That is offered, and never taken. */
async function refuseShortened(books: Books, kind: DocumentKind, digits: string): Promise<void> {
  const { rows, total } = await once(
    books,
    `newest ${kind}`,
    () => readPage(books.api, fullList(kind), {}, RECENT_ROWS),
  );
  const ending = new RegExp(`(^|\\D)0*${Number(digits)}$`);
  const endsSo = (row: FullDocument): boolean => ending.test(row.number ?? "");
  // An older document is most likely numbered like the newest. Suppliers share no pattern.
  const likely = kind === "voucher"
    ? digits
    : rows.find((row) => row.number && row.type !== "reminder")?.number
      ?.replace(/\d+$/, (last) => digits.padStart(last.startsWith("0") ? last.length : 0, "0"));
  const older = likely && total !== rows.length && !rows.some(endsSo)
    ? (await readPage(books.api, fullList(kind, numberFilter(kind, likely)), {}, RECENT_ROWS)).rows
    : [];
  const offered = [...rows, ...older].filter(endsSo).slice(0, MAX_OFFERED).map(describe);
  if (offered.length === 0) return;
  throw new UserError(
    `No ${KINDS[kind].label} has the id or number "${digits}". ` +
      `Did you mean ${offered.join(" or ")}? Pass its whole number.`,
  );
}

/** The documents of a batch tend to be of about one age, and ids rise with time. */
async function readBetween(
  books: Books,
  kind: DocumentKind,
  ids: readonly string[],
): Promise<Map<string, FullDocument>> {
  if (ids.length <= 2 * FEW_LOOKUPS) return new Map();
  const sorted = ids.map((id) => ({ id })).sort(lowestIdFirst);
  const ends = await Promise.all(
    [...sorted.slice(0, 1), ...sorted.slice(-1)].map(({ id }) => readDocument(books, kind, id)),
  );
  const [from, to] = ends.flatMap((row) => row?.date ?? []).sort();
  return byId(to ? (await readPage(books.api, fullList(kind), { from, to })).rows : []);
}

/** Finds the documents that the ids and numbers of `batch` mean, by single reads or in the list. */
export function documentFinder(
  books: Books,
  kind: DocumentKind,
  batch: readonly string[],
): DocumentFinder {
  const readIndex = async () => {
    const lookups = (seen: readonly FullDocument[]): number => lookupsFor(batch, seen);
    const { rows, whole } = await readAhead(books.api, fullList(kind), lookups);
    const numbers = Map.groupBy(whole ? rows : [], (row) => fold(row.number ?? ""));
    const ids = byId(rows);
    const between = readBetween(books, kind, whole ? [] : unseenIds(batch, rows));
    const ofId = async (id: string): Promise<FullDocument | undefined> =>
      ids.get(id) ?? (await between).get(id) ?? (whole ? undefined : readDocument(books, kind, id));
    return { ofId, numbers, whole };
  };
  let index: ReturnType<typeof readIndex> | undefined;
  return (said) =>
    once(books, `find ${kind}:${said}`, async () => {
      const { ofId, numbers, whole } = await (index ??= readIndex());
      const id = possibleId(said);
      const [identified, numbered] = await Promise.all([
        id ? ofId(id) : undefined,
        explicitId(said)
          ? []
          : whole
          ? numbers.get(fold(said)) ?? []
          : readByNumber(books, kind, said.trim()),
      ]);
      if (!identified && numbered.length === 0 && /^\d{1,15}$/.test(said)) {
        await refuseShortened(books, kind, said);
      }
      return onlyDocument(kind, said, identified, numbered);
    });
}

/** The document that an id or number means. */
export function findDocument(
  books: Books,
  kind: DocumentKind,
  said: string,
): Promise<FullDocument> {
  return documentFinder(books, kind, [said])(said);
}

/** Reads a document again after a write. */
export async function rereadDocument(
  books: Pick<Books, "api">,
  { kind, id }: Pick<Document, "kind" | "id">,
): Promise<FullDocument> {
  const document = await readDocument(books, kind, id);
  if (document) return document;
  throw new UserError(`Cannot read ${KINDS[kind].label} ${id} back: it is gone. Look in sevDesk.`);
}

/** The positions of one document, in their order. */
export async function readPositions(
  books: Pick<Books, "api">,
  { kind, id }: Pick<Document, "kind" | "id">,
): Promise<Position[]> {
  const list = positionList(kind, id);
  return (await readAll(books.api, list)).filter((row) => row.documentId === id)
    .sort(asPrinted);
}

/** The documents of `kind` that were made from `source`. */
export async function readDerived(
  books: Pick<Books, "api">,
  source: Pick<Document, "kind" | "id">,
  kind: DocumentKind,
): Promise<FullDocument[]> {
  const { model } = KINDS[source.kind];
  const rows = await queryDocuments(books, kind, refFilter("origin", model, source.id));
  return rows.filter(({ origin }) => origin?.id === source.id && origin.objectName === model);
}
