/** `saveInvoice`, `saveCreditNote` and `saveOrder`, and the plain PUT of a header. */
import * as z from "zod";
import type { DocumentKind } from "../../../core/toolsets.ts";
import { byId, given } from "../../books/books.ts";
import {
  addDraft,
  addressedTo,
  type DocumentFields,
  editDocument,
  isDraft,
  newPosition,
} from "../../books/documents.ts";
import { finalize } from "../../books/lifecycle.ts";
import { sequenceOf, takeNumber } from "../../books/numbers.ts";
import { recalculate } from "../../books/sums.ts";
import { generateDue } from "../../books/templates.ts";
import type { Discount, Document, Position } from "../../ledger.ts";
import { KINDS, SALES_KINDS } from "../../tables/kinds.ts";
import { UNITS } from "../../tables/lookups.ts";
import { checkRef, entryId, flag, number, parse, price, ref, requireKeys, text } from "../body.ts";
import { type Header, headerFields, readHeader } from "../document_body.ts";
import { type Answer, type Context, refuseIf, type Routes } from "../exchange.ts";
import { checkCreditNote, checkEInvoice, refuseLocked } from "../validation.ts";
import { saved, writtenDocument } from "./saved.ts";
import { documentOf, onDocuments } from "./target.ts";

const positionSchema = z.object({
  id: text.nullish(),
  name: text.nullish(),
  text: text.nullish(),
  quantity: number,
  price: price.nullish(),
  taxRate: number,
  unity: entryId("Unity", UNITS),
  part: ref("Part").nullish(),
  positionNumber: number.nullish(),
  discount: number.nullish(),
  optional: flag.nullish(),
}).transform((row): Partial<Position> => ({
  id: row.id ?? undefined,
  name: row.name ?? null,
  text: row.text ?? null,
  quantity: row.quantity,
  price: row.price ?? 0,
  taxRate: row.taxRate,
  unitId: row.unity,
  partId: row.part ?? null,
  order: row.positionNumber ?? 1000,
  discount: row.discount ?? 0,
  optional: row.optional ?? false,
}));

const discountSchema = z.object({ discount: flag, percentage: flag, value: number, text })
  .transform(({ discount, percentage, value, text }): Discount => (
    {
      percentage,
      text,
      value: (discount ? 1 : -1) * (percentage ? value : Math.round(value * 100)),
    }
  ));

const restSchema = z.object({
  discountSave: z.array(discountSchema).nullish(),
  discountDelete: z.array(ref("Discounts")).nullish(),
  takeDefaultAddress: flag.nullish(),
}).loose();

const COMMON: (keyof Header)[] = ["contact", "contactPerson", "currency", "status"];

const REQUIRED: Partial<Record<DocumentKind, (keyof Header)[]>> = {
  invoice: [...COMMON, "invoiceType", "invoiceDate"],
  credit_note: [...COMMON, "creditNoteType", "creditNoteDate", "bookingCategory"],
  order: [...COMMON, "orderNumber", "orderType", "orderDate", "header", "version"],
};

function refuseCharge({ reminderCharge }: Header, { books }: Context): void {
  const isGone = reminderCharge && books.ledger.company.system === "2.0";
  refuseIf(isGone, 422, null, "Reminder charges are gone in 2.0");
}

function check(kind: DocumentKind, header: Header, next: DocumentFields, context: Context): void {
  const { ledger } = context.books;
  const isHomeOnly = ["AR", "TR", "ER"].includes(next.type ?? "");
  refuseIf(isHomeOnly && next.currency !== "EUR", 422, null, "This type needs the home currency");
  refuseCharge(header, context);
  refuseIf(kind === "order" && !next.positions?.length, 400, null, "An order needs a position");
  for (const { partId } of next.positions ?? []) checkRef(ledger.parts, "Part", partId);
  if (kind === "credit_note") checkCreditNote(next, ledger);
  if (next.eInvoice) checkEInvoice(next, ledger);
}

/** On 2.0, only orders and templates take their status from a body. */
function takesStatus({ books }: Context, kind: DocumentKind, type?: string): boolean {
  return kind === "order" || type === "WKR" || books.ledger.company.system === "1.0";
}

function applyStatus(context: Context, document: Document, status = document.status): void {
  if (takesStatus(context, document.kind, document.type)) {
    if (isDraft(document) && status > document.status) finalize(context.books, document);
    document.status = status;
  }
  generateDue(context.books, document);
}

/** A position that is sent by its id takes everything but a new price. */
function savePositions({ books }: Context, document: Document, sent: Partial<Position>[]): void {
  for (const { id, ...fields } of sent) {
    const old = document.positions.find((position) => position.id === id);
    const optional = document.kind === "order" && fields.optional;
    if (old) Object.assign(old, fields, { price: old.price, optional });
    else document.positions.push(newPosition(books, document, { ...fields, optional }));
  }
  document.positions.sort((a, b) => a.order - b.order);
}

function save(kind: DocumentKind, context: Context): Answer {
  const { books } = context;
  const { model, key, draft } = KINDS[kind];
  const body = parse(restSchema, context.body);
  const header = readHeader(body[key]);
  const sent = parse(z.array(positionSchema), body[`${key}PosSave`] ?? []);
  const doomed = parse(z.array(ref(`${model}Pos`)), body[`${key}PosDelete`] ?? []);
  const old = header.id ? documentOf(context, kind, header.id) : undefined;
  if (old) refuseLocked(old);
  else requireKeys(header, [...REQUIRED[kind] ?? [], header.taxType ? "taxType" : "taxRule"]);

  const contact = body.takeDefaultAddress && kind !== "order" &&
    byId(books.ledger.contacts, header.contact);
  const fields = {
    ...contact && addressedTo(contact),
    ...headerFields(kind, header, books.ledger, old),
    // Of several discounts, only the newest counts.
    ...given({
      discount: body.discountSave?.at(-1) ?? (body.discountDelete?.[0] ? null : undefined),
    }),
  };
  const kept = old?.positions.filter(({ id }) => !doomed.includes(id)) ?? [];
  check(kind, header, { ...old, ...fields, positions: [...kept, ...sent] }, context);
  const skipsDraft = !old && header.status !== draft && !takesStatus(context, kind, fields.type);
  refuseIf(skipsDraft, 422, null, "A new document must have the status 100");

  const document = old
    ? editDocument(books, Object.assign(old, { positions: kept }), fields)
    : addDraft(books, kind, { timeToPay: null, showNet: false, ...fields });
  savePositions(context, document, sent);
  recalculate(document);
  applyStatus(context, document, header.status);
  return saved(context, document);
}

function update(document: Document, context: Context): Answer {
  const { books } = context;
  const { kind, type } = document;
  const header = readHeader(context.body);
  const isMoved = (header.status ?? document.status) !== document.status;
  refuseLocked(document);
  refuseIf(isMoved && !takesStatus(context, kind, type), 422, null, "Use an action for the status");
  refuseCharge(header, context);
  editDocument(books, document, headerFields(kind, header, books.ledger, document));
  if (kind === "order" && isMoved && isDraft(document)) {
    document.number = takeNumber(books, sequenceOf(document));
  }
  applyStatus(context, document, header.status);
  return writtenDocument(context, document);
}

export const SAVE_SALES_ROUTES: Routes = {
  ...Object.fromEntries(SALES_KINDS.map((kind) => {
    const { model } = KINDS[kind];
    return [`POST /${model}/Factory/save${model}`, (context: Context) => save(kind, context)];
  })),
  ...onDocuments(SALES_KINDS, { PUT: update }),
};
