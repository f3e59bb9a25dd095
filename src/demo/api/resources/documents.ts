import { addDays } from "../../../core/day.ts";
import type { DocumentKind } from "../../../core/toolsets.ts";
import { today } from "../../books/books.ts";
import { isTagOf } from "../../books/tags.ts";
import type { Document } from "../../ledger.ts";
import { KINDS } from "../../tables/kinds.ts";
import { midnight } from "../../time.ts";
import { isOn, type Query } from "../exchange.ts";
import { CHANGE_FILTERS, contains, equals, equalsAnyCase, whenOn } from "../filters.ts";
import {
  defineResource,
  type Embeds,
  type Filters,
  type Resource,
  type Test,
} from "../resource.ts";
import { flag } from "../values.ts";
import { DOCUMENT_FIELDS, momentOf } from "./document_fields.ts";
import { POSITIONS } from "./positions.ts";

function commonFilters(kind: DocumentKind): Filters<Document> {
  return {
    ...CHANGE_FILTERS,
    status: (value) => (row) => row.status === Number(value),
    [`${KINDS[kind].key}Type`]: equals((row) => row.type),
    "contact[id]": equals((row) => row.contactId),
    "tags[0][id]": (tagId, _, { ledger }) => {
      const tagged = ledger.tagRelations.filter((relation) => relation.tagId === tagId);
      return (row) => tagged.some((relation) => isTagOf(relation, row));
    },
  };
}

const CORRECTABLE: Filters<Document> = {
  customerInternalNote: equals((row) => row.note),
  "origin[id]": (id, query) => ({ origin }) =>
    origin?.id === id && KINDS[origin.kind].model === query["origin[objectName]"],
};

const paidAt = ({ payDate }: Document): number => payDate ? midnight(payDate) : NaN;

const FILTERS: Readonly<Record<DocumentKind, Filters<Document>>> = {
  invoice: {
    ...CORRECTABLE,
    invoiceNumber: equalsAnyCase((row) => row.number),
    headerOrNumber: contains((row) => `${row.header} ${row.number}`),
    "costCentre[id]": equals((row) => row.costCentreId),
    partiallyPaid: whenOn((row) => row.status === 750),
    delinquent: (value, _, books) =>
      whenOn<Document>(({ status, date, timeToPay }) =>
        [200, 750].includes(status) && addDays(date ?? "", timeToPay ?? 0) < today(books)
      )(value),
  },
  credit_note: { ...CORRECTABLE, creditNoteNumber: equalsAnyCase((row) => row.number) },
  order: { orderNumber: equalsAnyCase((row) => row.number) },
  voucher: {
    descriptionLike: contains((row) => row.number),
    supplierName: contains((row) => row.supplierName),
    creditDebit: equals((row) => row.side === "expense" ? "C" : "D"),
    "costCentre[id]": equals((row) => row.costCentreId),
    noRv: whenOn((row) => row.type !== "RV"),
    hasDocument: whenOn((row) => row.fileId !== null),
    startPayDate: (value) => (row) => paidAt(row) >= Number(value),
    endPayDate: (value) => (row) => paidAt(row) <= Number(value),
  },
};

/** Reminders and templates stay hidden, even from a filter on their type. */
function shownInvoices({ showAll, showMa, showWkr }: Query): Test<Document> | undefined {
  if (isOn(showAll)) return undefined;
  if (showMa === "all") return (row) => row.type === "MA";
  if (showWkr === "all") return (row) => row.type === "WKR";
  return (row) => row.type !== "MA" && row.type !== "WKR";
}

function embedsOf(kind: DocumentKind): Embeds<Document> {
  const usually = kind === "invoice" || kind === "order";
  return {
    positions: (row, context, nested) =>
      context.account.behaviour.embedPositions?.[kind] ?? usually
        ? row.positions.map((position) => POSITIONS[kind].render(context, position, nested))
        : undefined,
    tags: (row, context) =>
      context.books.ledger.tagRelations.filter((relation) => isTagOf(relation, row))
        .map(({ tagId }) => context.account.resources.get("Tag")?.one(context, tagId, [])),
    ...kind === "invoice" && {
      propertyIsEInvoice: (row) => flag(row.eInvoice),
      propertyAutoGenerateRecurringInvoice: (row) => flag(row.recurrence?.generates ?? false),
    },
  };
}

function documentsOf(kind: DocumentKind): Resource<Document> {
  return defineResource<Document>({
    model: KINDS[kind].model,
    rows: (ledger) => ledger.documents[kind],
    fields: DOCUMENT_FIELDS[kind],
    sortKey: kind === "voucher" ? (row) => -(momentOf(row) || 0) : (row) => -row.created,
    moment: momentOf,
    shown: kind === "invoice" ? shownInvoices : undefined,
    filters: { ...commonFilters(kind), ...FILTERS[kind] },
    embeds: embedsOf(kind),
  });
}

export const DOCUMENTS: Readonly<Record<DocumentKind, Resource<Document>>> = {
  invoice: documentsOf("invoice"),
  credit_note: documentsOf("credit_note"),
  order: documentsOf("order"),
  voucher: documentsOf("voucher"),
};
