/** Finds and reads the documents that a person names, always live. */
import { byId } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { formatMoney } from "../../core/money.ts";
import { fold } from "../../core/text.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { embedOf, fullList, fullSchema, positionList } from "../../sevdesk/document_lists.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { readAll, readOne } from "../../sevdesk/lists.ts";
import { readAhead } from "../../sevdesk/read_ahead.ts";
import { type Query, refFilter } from "../../sevdesk/request.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import { asPrinted, type Position } from "../../sevdesk/wire/position.ts";
import { type Books, once } from "../books.ts";
import { explicitId, onlyMatch, possibleId } from "../resolve.ts";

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

async function readByNumber(
  books: Books,
  kind: DocumentKind,
  number: string,
): Promise<FullDocument[]> {
  const key = kind === "voucher" ? "descriptionLike" : KINDS[kind].numberField;
  return (await queryDocuments(books, kind, { [key]: number }))
    .filter((row) => fold(row.number ?? "") === fold(number));
}

/** `invoice RE-1042`, or `invoice 42` while it has no number. */
export function nameOf(document: Document): string {
  return `${KINDS[document.kind].label} ${document.number ?? document.id}`;
}

export type DocumentFinder = (said: string) => Promise<FullDocument>;

/** The requests that `batch` needs. Only the whole list shows that no older row shares a number. */
function lookupsFor(batch: readonly string[], seen: readonly FullDocument[]): number {
  const known = byId(seen);
  const ids = batch.flatMap((said) => possibleId(said) ?? []).filter((id) => !known.has(id));
  return ids.length + batch.filter((said) => !explicitId(said)).length;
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
    describe: (row) =>
      `${row.number ?? "no number"} (id ${row.id}, ${row.contactName}, ${row.date}, ` +
      `${formatMoney(row.gross)})`,
    lookup: `sevdesk_${kind}_list (by contact or text), and pass the id or the whole number`,
  });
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
    return { ids: byId(rows), numbers, whole };
  };
  let index: ReturnType<typeof readIndex> | undefined;
  return (said) =>
    once(books, `find ${kind}:${said}`, async () => {
      const { ids, numbers, whole } = await (index ??= readIndex());
      const id = possibleId(said);
      const [identified, numbered] = await Promise.all([
        id ? ids.get(id) ?? (whole ? undefined : readDocument(books, kind, id)) : undefined,
        explicitId(said)
          ? []
          : whole
          ? numbers.get(fold(said)) ?? []
          : readByNumber(books, kind, said.trim()),
      ]);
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
