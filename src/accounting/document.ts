/** Finds and reads a single document, always live. */
import * as z from "zod";
import { formatMoney } from "../core/money.ts";
import { fold } from "../core/text.ts";
import type { DocumentKind } from "../core/toolsets.ts";
import { KINDS } from "../sevdesk/kinds.ts";
import { readAll, readOne } from "../sevdesk/lists.ts";
import { type Query, refFilter } from "../sevdesk/request.ts";
import {
  type Document,
  type DocumentDetails,
  documentDetailsSchema,
  documentSchemas,
} from "../sevdesk/wire/document.ts";
import { type Position, positionSchema } from "../sevdesk/wire/position.ts";
import { parseWire } from "../sevdesk/wire/values.ts";
import { type Books, once } from "./books.ts";
import { byId, explicitId, onlyMatch, possibleId } from "./resolve.ts";

export interface FullDocument extends Document {
  details: DocumentDetails;
}

function fullSchema(kind: DocumentKind): z.ZodType<FullDocument> {
  const path = `/${KINDS[kind].model}`;
  return z.transform((row: unknown) => ({
    ...parseWire(documentSchemas[kind], row, path),
    details: parseWire(documentDetailsSchema, row, path),
  }));
}

function embedOf(kind: DocumentKind): Query {
  return { embed: kind === "invoice" ? "contact,propertyIsEInvoice" : KINDS[kind].contactField };
}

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
  return readAll(books.api, {
    path: `/${KINDS[kind].model}`,
    query: { ...embedOf(kind), showAll: kind === "invoice" || undefined, ...query },
    schema: fullSchema(kind),
    dayOf: (row) => row.date,
  });
}

async function readByNumber(
  books: Books,
  kind: DocumentKind,
  number: string,
): Promise<FullDocument[]> {
  const key = kind === "voucher" ? "descriptionLike" : KINDS[kind].numberField;
  const rows = (await queryDocuments(books, kind, { [key]: number }))
    .filter((row) => fold(row.number ?? "") === fold(number));
  // A reminder can carry the number of its invoice, and a template that of its vouchers.
  const proper = rows.filter((row) => row.type !== "reminder" && row.type !== "template");
  return proper.length > 0 ? proper : rows;
}

/** `invoice RE-1042`, or `invoice 42` while it has no number. */
export function nameOf(document: Document): string {
  return `${KINDS[document.kind].label} ${document.number ?? document.id}`;
}

/** The document that an id or number means. */
export function findDocument(
  books: Books,
  kind: DocumentKind,
  said: string,
): Promise<FullDocument> {
  return once(books, `find ${kind}:${said}`, async () => {
    const id = possibleId(said);
    const [identified, numbered] = await Promise.all([
      id ? readDocument(books, kind, id) : undefined,
      explicitId(said) ? [] : readByNumber(books, kind, said.trim()),
    ]);
    return onlyMatch([...byId(identified ? [identified, ...numbered] : numbered).values()], {
      what: KINDS[kind].label,
      said,
      describe: (row) =>
        `${row.number ?? "no number"} (id ${row.id}, ${row.contactName}, ${row.date}, ` +
        `${formatMoney(row.gross)})`,
      lookup: `sevdesk_${kind}_list`,
    });
  });
}

/** The positions of one document, in their order. */
export async function readPositions(
  books: Pick<Books, "api">,
  { kind, id }: Pick<Document, "kind" | "id">,
): Promise<Position[]> {
  const { model, key } = KINDS[kind];
  const list = { path: `/${model}Pos`, query: refFilter(key, model, id), schema: positionSchema };
  return (await readAll(books.api, list)).filter((row) => row.documentId === id)
    .sort((a, b) => a.order - b.order || Number(a.id) - Number(b.id));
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
