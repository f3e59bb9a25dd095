/** The one list behind invoices, credit notes, orders and vouchers. */
import { readPayments } from "../../accounting/banking/read.ts";
import { findParty } from "../../accounting/contacts/party.ts";
import { findContact } from "../../accounting/contacts/read.ts";
import {
  readFalselyPaid,
  type ShownStatus,
  statusLookup,
} from "../../accounting/documents/cancellations.ts";
import { documentList, readDocuments, selectionOf } from "../../accounting/documents/read.ts";
import { readTagRelations } from "../../accounting/documents/tags.ts";
import { timingOf } from "../../accounting/lifecycle/timing.ts";
import {
  isOverdue,
  isUnpaid,
  needsLog,
  openAmount,
  UNPAID,
} from "../../accounting/open_items/amount.ts";
import { findEntry } from "../../accounting/reference.ts";
import type { JsonObject } from "../../core/json.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import { wordMatcher } from "../../core/text.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import type { DocumentStatus, DocumentType } from "../../sevdesk/kinds.ts";
import { PAID_SPANS } from "../../sevdesk/newest.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Call } from "../call.ts";
import { record } from "../fields.ts";
import { pagingFields } from "../paging.ts";
import { amountMatcher, datedFilters, datedPage } from "./dated_list.ts";

export const documentFilters = {
  contact: record.optional(),
  ...datedFilters,
  text: datedFilters.text.describe("In number, title or name"),
  tag: record.optional(),
  ...pagingFields,
};

interface Args {
  status?: DocumentStatus | "cancelled";
  overdue?: boolean;
  type?: DocumentType;
  side?: Document["side"];
  contact?: string;
  period?: Period;
  minAmount?: Cents;
  maxAmount?: Cents;
  text?: string;
  tag?: string;
  limit: number;
  cursor?: string;
}

/** People call a partly paid invoice open too. */
function storedStatuses({ status, overdue }: Args): readonly DocumentStatus[] | undefined {
  if (status === "open" || (overdue && !status)) return UNPAID;
  return status && [status === "cancelled" ? "paid" : status];
}

async function taggedIds(call: Call, kind: DocumentKind, tag: string): Promise<Set<unknown>> {
  const { id } = await findEntry(call, "tags", tag);
  return new Set((await readTagRelations(call, kind, { tagId: id })).map((row) => row.object?.id));
}

async function readFiltered(call: Call, kind: DocumentKind, args: Args): Promise<Document[]> {
  const { status, overdue, type, side, contact, period, text, tag } = args;
  const sized = amountMatcher(args);
  const contactId = contact && kind !== "voucher"
    ? (await findContact(call, contact)).id
    : undefined;
  const [all, tagged, supplier] = await Promise.all([
    readDocuments(call, kind, { period, statuses: storedStatuses(args), type, side, contactId }),
    tag ? taggedIds(call, kind, tag) : undefined,
    contact && kind === "voucher" ? findParty(call, contact) : undefined,
  ]);
  const worded = wordMatcher(text ?? "");
  const rows = all.filter((row) =>
    (sized(row.gross) || (row.foreign && sized(row.foreign.gross))) &&
    (overdue === undefined || isOverdue(row, call.today) === overdue) &&
    (status !== "open" || type || isUnpaid(row)) &&
    (!tagged || tagged.has(row.id)) && (!supplier || supplier.owns(row)) &&
    (!text || worded(row.number, row.title, row.contactName))
  );
  if (status !== "paid" && status !== "cancelled") return rows;
  const statusOf = await statusLookup(call, rows);
  return rows.filter((row) => statusOf(row) === status);
}

/** A document as one line. Cells that would say nothing new stay empty, to save tokens. */
function documentRow(row: Document, status: ShownStatus, log: Payment[] = []): JsonObject {
  const unpaid = isUnpaid(row);
  const twoSided = row.kind === "voucher" || row.kind === "credit_note";
  return {
    id: row.id,
    number: row.number,
    type: row.type === row.kind || row.type === status ? undefined : row.type,
    date: row.date,
    contact: row.contactName,
    title: row.kind === "order" || row.type === "template" ? row.title : undefined,
    side: twoSided ? row.side : undefined,
    status,
    // What a reminder claims is on its invoice.
    gross: row.type === "reminder" && row.gross === 0 ? undefined : formatMoney(row.gross),
    open: unpaid ? formatMoney(openAmount(row, log)) : undefined,
    dueDate: unpaid ? row.dueDate : undefined,
    ...timingOf(row),
    foreign: row.foreign
      ? { gross: formatMoney(row.foreign.gross), currency: row.currency }
      : undefined,
  };
}

export async function listDocuments(
  call: Call,
  kind: DocumentKind,
  args: Args,
): Promise<JsonObject> {
  const list = documentList(call, kind);
  // These two select most of a list.
  const status = args.status === "paid" ? args.status : undefined;
  const ofInvoices = status && kind === "invoice" &&
    { spans: PAID_SPANS, readExceptions: () => readFalselyPaid(call, args.period) };
  const selection = status || args.side
    ? { ...selectionOf(kind, { status, side: args.side }), ...ofInvoices }
    : undefined;
  const read = (): Promise<Document[]> => readFiltered(call, kind, args);
  const { rows, paging } = await datedPage(call, list, args, read, selection);
  const [statusOf, log] = await Promise.all([
    statusLookup(call, rows),
    rows.some(needsLog) ? readPayments(call) : [],
  ]);
  return { items: rows.map((row) => documentRow(row, statusOf(row), log)), ...paging };
}
