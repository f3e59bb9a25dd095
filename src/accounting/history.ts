/**
 * Reads all that can bear on the taxes of a period. sevDesk filters by document date alone, while
 * supplies and payments fall months or years from it, so the headers of several years are read.
 */
import { addDays, type Day } from "../core/day.ts";
import { UserError } from "../core/errors.ts";
import { sumOf } from "../core/money.ts";
import { formatPeriod, inPeriod, type Period } from "../core/period.ts";
import type { Payment } from "../sevdesk/wire/banking.ts";
import type { Document } from "../sevdesk/wire/document.ts";
import { readPaymentsFrom } from "./banking.ts";
import { type Books, once } from "./books.ts";
import { readDocument } from "./document.ts";
import { readDocuments } from "./documents.ts";
import { paymentSign } from "./open_amount.ts";
import { isPosted } from "./posting.ts";
import { keyOf, settle, type Settlement } from "./settlements.ts";

/** Claims lapse after three years. Older documents are read singly, if paid in the period. */
const YEARS_BACK = 3;
const MAX_OLDER_DOCUMENTS = 1000;
/** Few payments precede their document by more, or differ by more from their bank line's day. */
const MARGIN_DAYS = 31;
/** Far enough back to hold the earlier instalments of most documents that a period settles. */
const LOG_DAYS = 4 * MARGIN_DAYS;
const WINDOWS = 7;

export interface History {
  /** Their payments are complete wherever one falls into the period. */
  settlements: Settlement[];
  /** Payments of the period on what is not part of the books, such as a reminder. */
  strays: { payment: Payment; document?: Document }[];
}

async function readHeaders(books: Books, { from }: Period): Promise<Document[]> {
  const period = { from: `${Number(from.slice(0, 4)) - YEARS_BACK}-01-01` };
  const lists = await Promise.all([
    readDocuments(books, "invoice", { period, lean: true, windows: WINDOWS }),
    readDocuments(books, "voucher", { period, lean: true, windows: WINDOWS }),
    readDocuments(books, "credit_note", { period, lean: true }),
  ]);
  return lists.flat();
}

async function readOlder(books: Books, payments: readonly Payment[]): Promise<Document[]> {
  const wanted = new Map(payments.map((row) => [keyOf(row.kind, row.documentId), row]));
  if (wanted.size > MAX_OLDER_DOCUMENTS) {
    throw new UserError(
      `Cannot read the ${wanted.size} reminders and old documents that were paid in this period; ` +
        `the limit is ${MAX_OLDER_DOCUMENTS}. Ask for a shorter period.`,
    );
  }
  const documents = await Promise.all(
    wanted.values().map(({ kind, documentId }) =>
      kind && documentId ? readDocument(books, kind, documentId) : undefined
    ),
  );
  return documents.filter((document) => document !== undefined);
}

/** The oldest day of a document that was paid in `period` and is not covered by `log`. */
function oldestUncovered(
  documents: readonly Document[],
  log: readonly Payment[],
  period: Period,
): Day | undefined {
  const paid = Map.groupBy(log, (row) => keyOf(row.kind, row.documentId));
  return documents.filter(isPosted).filter((document) => {
    const { kind, id, status, gross, payDate } = document;
    const rows = paid.get(keyOf(kind, id)) ?? [];
    if (!inPeriod(payDate, period) && !rows.some((row) => inPeriod(row.date, period))) return false;
    const expected = status === "paid" ? gross : document.paid;
    return document.type !== "cancellation" &&
      paymentSign(document) * sumOf(rows, (row) => row.amount) !== expected;
  }).map((document) => document.date).sort()[0];
}

export function readHistory(books: Books, period: Period): Promise<History> {
  return once(books, `history:${formatPeriod(period)}`, async () => {
    const logFrom = addDays(period.from, -LOG_DAYS);
    // The log goes first, since its first page decides the requests for its others.
    const [recent, headers] = await Promise.all([
      readPaymentsFrom(books, logFrom),
      readHeaders(books, period),
    ]);
    const known = new Map(headers.map((row) => [keyOf(row.kind, row.id), row]));
    const documentOf = (row: Payment): Document | undefined =>
      known.get(keyOf(row.kind, row.documentId));
    const inside = recent.filter((row) => inPeriod(row.date, period));
    for (const older of await readOlder(books, inside.filter((row) => !documentOf(row)))) {
      known.set(keyOf(older.kind, older.id), older);
    }
    const documents = [...known.values()];
    const needed = addDays(oldestUncovered(documents, recent, period) ?? period.from, -MARGIN_DAYS);
    const log = needed < logFrom ? await readPaymentsFrom(books, needed) : recent;
    return {
      settlements: settle(documents, log),
      strays: inside.map((payment) => ({ payment, document: documentOf(payment) }))
        .filter(({ document }) => !document || !isPosted(document)),
    };
  });
}
