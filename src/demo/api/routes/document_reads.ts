import { byId } from "../../books/books.ts";
import { derivedFrom } from "../../books/documents.ts";
import type { Document } from "../../ledger.ts";
import { SALES_KINDS } from "../../tables/kinds.ts";
import type { Context, Routes, Row } from "../exchange.ts";
import { pageOf } from "../paging.ts";
import { embedsOf } from "../resource.ts";
import { DOCUMENTS } from "../resources/documents.ts";
import { POSITIONS } from "../resources/positions.ts";
import { documentRef, flag, money } from "../values.ts";
import { documentOf, onDocuments } from "./target.ts";

export function discountRows(document: Document): Row[] {
  const { id, discount, showNet } = document;
  if (!discount) return [];
  const size = Math.abs(discount.value);
  return [{
    id,
    objectName: "Discounts",
    object: documentRef(document),
    discount: flag(discount.value >= 0),
    text: discount.text,
    percentage: flag(discount.percentage),
    value: discount.percentage ? String(size) : money(size),
    isNet: flag(showNet),
  }];
}

function rowOf(context: Context, document: Document): Row {
  return DOCUMENTS[document.kind].render(context, document);
}

function relatives({ books }: Context, order: Document): Document[] {
  const source = order.origin && byId(books.ledger.documents[order.origin.kind], order.origin.id);
  const derived = SALES_KINDS.flatMap((kind) => derivedFrom(books, order, kind));
  return source ? [source, ...derived] : derived;
}

export const DOCUMENT_READ_ROUTES: Routes = {
  ...onDocuments(SALES_KINDS, {
    "GET /getDiscounts": (document) => ({ objects: discountRows(document) }),
  }),
  ...onDocuments(["invoice", "order"], {
    "GET /getPositions": ({ kind, positions }, context) => ({
      objects: pageOf(positions, context.query)
        .map((position) => POSITIONS[kind].render(context, position, embedsOf(context.query))),
    }),
  }),
  ...onDocuments(["invoice"], {
    "GET /getIsPartiallyPaid": ({ status }) => ({ objects: status === 750 }),
    "GET /getLastDunning": (invoice, context) => {
      const reminder = derivedFrom(context.books, invoice, "invoice").findLast((row) =>
        row.reminder
      );
      return { objects: reminder ? rowOf(context, reminder) : null };
    },
  }),
  ...onDocuments(["order"], {
    // PHP turns a list with gaps in its keys into an object.
    "GET /getRelatedObjects": (order, context) => {
      const rows = relatives(context, order).map((document) => rowOf(context, document));
      const keyed = Object.fromEntries(rows.map((row, index) => [index + 1, row]));
      return { objects: rows.length > 1 ? keyed : rows };
    },
  }),
  "GET /Invoice/Factory/getOpenInvoiceReminderDebit": (context) => {
    const { gross, paid } = documentOf(context, "invoice", context.query["invoice[id]"]);
    return { objects: money(gross - paid) };
  },
};
