/** What is still to be paid, today or on a past day. */
import type { Day } from "../../core/day.ts";
import { sumOf } from "../../core/money.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import type { DocumentStatus } from "../../sevdesk/kinds.ts";
import { readPayments } from "../banking/read.ts";
import { type Books, once } from "../books.ts";
import { readDocuments } from "../documents/read.ts";
import { finalInvoiceWarnings, someNumbers } from "../ledger/caveats.ts";
import { settle, type Settlement } from "../ledger/settlements.ts";
import { UNPAID } from "./amount.ts";
import { type OpenDocument, withOpenAmounts } from "./documents.ts";

export type OpenSide = "receivables" | "payables";

export interface OpenQuery {
  side: OpenSide;
  asOf: Day;
  contactId?: string;
}

export interface OpenItems {
  /** Invoices, or expense vouchers. */
  items: OpenDocument[];
  /** Credit notes and revenue vouchers, which are shown but not netted. */
  beside: OpenDocument[];
}

/** No transfer is started for money that comes in. */
const AWAITED: readonly DocumentStatus[] = ["open", "partly_paid"];

/** For the open invoices, while the bank lines have yet to tell their number. */
const SLOTS_BESIDE_LINES = 5;

const SIDES = {
  receivables: { side: "revenue", kinds: ["invoice", "credit_note", "voucher"], statuses: AWAITED },
  payables: { side: "expense", kinds: ["voucher", "credit_note"], statuses: UNPAID },
} as const satisfies Record<OpenSide, { kinds: DocumentKind[]; [other: string]: unknown }>;

async function readOpenToday(books: Books, query: OpenQuery): Promise<OpenDocument[]> {
  const { side, kinds, statuses } = SIDES[query.side];
  const { contactId } = query;
  const filter = {
    side,
    statuses,
    contactId,
    slotsAhead: contactId ? undefined : SLOTS_BESIDE_LINES,
  };
  const lists = await Promise.all(kinds.map((kind) => readDocuments(books, kind, filter)));
  return withOpenAmounts(books, lists.flat());
}

/** Every document of a side, or of one contact, with all its payments. */
export function readAccount(books: Books, query: OpenQuery): Promise<Settlement[]> {
  const { side, kinds } = SIDES[query.side];
  const { contactId } = query;
  return once(books, `account:${side}:${contactId}`, async () => {
    const [log, ...lists] = await Promise.all([
      readPayments(books),
      ...kinds.map((kind) => readDocuments(books, kind, { side, contactId })),
    ]);
    return settle(lists.flat(), log);
  });
}

function openOn(settlement: Settlement, day: Day): OpenDocument[] {
  const { document, payments, cancelledOn, settledOn } = settlement;
  const closedOn = document.type === "cancellation" ? document.date : cancelledOn ?? settledOn;
  if (document.date > day || (closedOn && closedOn <= day)) return [];
  const open = document.gross - sumOf(payments, (row) => row.day <= day ? row.amount : 0);
  return open === 0 ? [] : [{ document, open }];
}

/** A day to come has today's items. */
export async function readOpenItems(books: Books, query: OpenQuery): Promise<OpenItems> {
  const open = query.asOf < books.today
    ? (await readAccount(books, query)).flatMap((settlement) => openOn(settlement, query.asOf))
    : await readOpenToday(books, query);
  const [main] = SIDES[query.side].kinds;
  return {
    items: open.filter(({ document }) => document.kind === main),
    beside: open.filter(({ document }) => document.kind !== main),
  };
}

export function openWarnings(items: readonly OpenDocument[]): string[] {
  const documents = items.map(({ document }) => document);
  const foreign = documents.filter(({ foreign, status }) => foreign && status === "partly_paid");
  const converted = `${someNumbers(foreign)}: partly paid in another currency. The payment is ` +
    "taken to be in EUR; check the open amount in sevDesk.";
  return [...finalInvoiceWarnings(documents), ...foreign.length > 0 ? [converted] : []];
}
