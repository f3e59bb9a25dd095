/** The answers to writes. They embed the whole account record, as the real ones do. */
import type { Document } from "../../ledger.ts";
import { KINDS } from "../../tables/kinds.ts";
import type { Answer, Context, Row } from "../exchange.ts";
import type { Resource } from "../resource.ts";
import { DOCUMENTS } from "../resources/documents.ts";
import { POSITIONS } from "../resources/positions.ts";
import { discountRows } from "./document_reads.ts";

export const DELETED: Answer = { objects: [null] };

export function written<T>(context: Context, resource: Resource<T>, row: T): Answer {
  const status = context.method === "POST" ? 201 : 200;
  return { status, objects: resource.render(context, row, ["sevClient"]) };
}

export function writtenDocument(context: Context, document: Document): Answer {
  return written(context, DOCUMENTS[document.kind], document);
}

/** Here numbers are numbers, and a quantity of 1 or 0 is `true` or `false`. */
function loosened(position: Row): Row {
  const quantity = Number(position.quantity);
  const numbers = Object.entries(position).filter(([key]) => /^(sum|price|taxRate)/.test(key));
  return {
    ...position,
    ...Object.fromEntries(numbers.map(([key, value]) => [key, Number(value)])),
    ...position.quantity !== undefined &&
      { quantity: quantity === 0 || quantity === 1 ? quantity === 1 : quantity },
  };
}

/** What a `save…` factory answers. */
export function saved(context: Context, document: Document): Answer {
  const { kind, positions, discount } = document;
  const { key } = KINDS[kind];
  return {
    status: 201,
    objects: {
      [key]: DOCUMENTS[kind].render(context, document, ["sevClient"]),
      [`${key}Pos`]: positions.map((row) => loosened(POSITIONS[kind].render(context, row))),
      vatdrop: [],
      discount: discount ? discountRows(document) : undefined,
    },
  };
}
