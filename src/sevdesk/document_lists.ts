/** The lists of documents and of their positions. */
import * as z from "zod";
import { lowestIdFirst } from "../core/collections.ts";
import type { Day } from "../core/day.ts";
import { isObject } from "../core/json.ts";
import type { DocumentKind } from "../core/toolsets.ts";
import { KINDS } from "./kinds.ts";
import { type List, readPage, readValue } from "./lists.ts";
import { PAGE_SIZE } from "./offsets.ts";
import { type Api, type Query, refFilter } from "./request.ts";
import { discountSchema } from "./wire/discount.ts";
import {
  type Document,
  documentDetailsSchema,
  documentSchemas,
  type FullDocument,
} from "./wire/document.ts";
import { type Position, positionSchema } from "./wire/position.ts";
import { TEMPLATE_EMBEDS, templateFlagsSchema } from "./wire/template.ts";
import * as wire from "./wire/values.ts";
import type { DocumentRef } from "./writes/actions.ts";

export function headerList(kind: DocumentKind, query?: Query): List<Document> {
  return {
    path: `/${KINDS[kind].model}`,
    query: { embed: KINDS[kind].contactField, ...query },
    schema: documentSchemas[kind],
    dayOf: (row) => row.date,
    sortKey: kind === "voucher" ? (row) => row.date : undefined,
  };
}

export function positionList(kind: DocumentKind, documentId?: string): List<Position> {
  const { model, key } = KINDS[kind];
  return { path: `/${model}Pos`, query: refFilter(key, model, documentId), schema: positionSchema };
}

export function fullSchema(kind: DocumentKind): z.ZodType<FullDocument> {
  const path = `/${KINDS[kind].model}`;
  return z.transform((row: unknown) => ({
    ...wire.parseWire(documentSchemas[kind], row, path),
    details: wire.parseWire(documentDetailsSchema, row, path),
  }));
}

export function embedOf(kind: DocumentKind): Query {
  return { embed: kind === "invoice" ? "contact,propertyIsEInvoice" : KINDS[kind].contactField };
}

export function fullList(kind: DocumentKind, query?: Query): List<FullDocument> {
  return {
    path: `/${KINDS[kind].model}`,
    query: { ...embedOf(kind), showAll: kind === "invoice" || undefined, ...query },
    schema: fullSchema(kind),
    dayOf: (row) => row.date,
  };
}

export type Template = FullDocument & z.output<typeof templateFlagsSchema>;

export function templateList(): List<Template> {
  const { path, query, dayOf, schema } = fullList("invoice", {
    invoiceType: "WKR",
    embed: TEMPLATE_EMBEDS,
  });
  const withFlags = z.transform((row: unknown): Template => ({
    ...wire.parseWire(schema, row, path),
    ...wire.parseWire(templateFlagsSchema, row, path),
  }));
  return { path, query, dayOf, schema: withFlags };
}

/** Each cancellation with the invoice that it cancels, unless sevDesk drops that embed. */
export const cancellationPairs: List<Document & { original?: Document }> = {
  path: "/Invoice",
  query: { invoiceType: "SR", embed: "origin" },
  schema: z.transform((row: unknown) => {
    const parse = (value: unknown): Document =>
      wire.parseWire(documentSchemas.invoice, value, "/Invoice");
    const origin = isObject(row) && isObject(row.origin) ? row.origin : {};
    const isEmbedded = origin.objectName === "Invoice" && "status" in origin;
    return { ...parse(row), original: isEmbedded ? parse(origin) : undefined };
  }),
  // It is read beside a list's top, so no request would be free to share it out.
  firstRows: PAGE_SIZE,
  dayOf: (row) => row.date,
};

/** Which invoices are e-invoices. Plain reads leave the flag out. */
export const eInvoiceMarks: List<{ id: string; date: Day | null; isEInvoice: boolean }> = {
  path: "/Invoice",
  query: { embed: "propertyIsEInvoice" },
  schema: z.object({
    id: wire.id,
    invoiceDate: wire.day,
    propertyIsEInvoice: documentDetailsSchema.shape.propertyIsEInvoice,
  }).transform((row) => ({
    id: row.id,
    date: row.invoiceDate,
    isEInvoice: row.propertyIsEInvoice ?? false,
  })),
  dayOf: (row) => row.date,
};

/** Oldest first. Only the newest counts. */
export async function readDiscounts(
  api: Api,
  { kind, id }: DocumentRef,
): Promise<z.output<typeof discountSchema>[]> {
  const path = `/${KINDS[kind].model}/${id}/getDiscounts`;
  return (await readValue(api, path, z.array(discountSchema))).sort(lowestIdFirst);
}

/** Who was named on the customer's newest invoice. */
export async function lastContactPerson(api: Api, contactId: string): Promise<string | undefined> {
  const { rows } = await readPage(
    api,
    {
      path: "/Invoice",
      query: refFilter("contact", "Contact", contactId),
      schema: documentDetailsSchema.pick({ contactPerson: true })
        .extend({ id: wire.id, contact: wire.refId }),
    },
    {},
    10,
  );
  return rows.find((row) => row.contact === contactId)?.contactPerson ?? undefined;
}
