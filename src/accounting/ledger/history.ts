/**
 * Reads all that can bear on the taxes of a period. sevDesk filters by document date alone, while
 * supplies and payments fall months or years from it, so the headers of all years are read.
 */
import { addDays, type Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { sumOf } from "../../core/money.ts";
import { formatPeriod, inPeriod, type Period } from "../../core/period.ts";
import { behindOthers } from "../../sevdesk/sharing.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readPayments, readPaymentsFrom } from "../banking/read.ts";
import { type Books, once } from "../books.ts";
import { groupPayments, indexDocuments } from "../documents/by_document.ts";
import { readDocument } from "../documents/find.ts";
import { expectVoucherPositions } from "../documents/positions.ts";
import { readDocuments } from "../documents/read.ts";
import { needsLog, paymentSign } from "../open_items/amount.ts";
import { isPosted, type Posted, supplyDay } from "./posting.ts";
import { mayHaveSkonto, settle, type Settlement } from "./settlements.ts";

/** Only a list with an end can be cut into windows. It then lacks undated drafts, which is right. */
const ALL_YEARS = { from: "1971-01-01" };
const MAX_UNLISTED_DOCUMENTS = 1000;
/** Few payments precede their document by more, or differ by more from their bank line's day. */
const MARGIN_DAYS = 31;
/** Far enough back to hold the earlier instalments of most documents that a period settles. */
const LOG_DAYS = 4 * MARGIN_DAYS;
/** With the log, the credit notes and the company, one round of requests. */
const WINDOWS = { invoice: 3, voucher: 2 };

export interface History {
  /** Their payments are complete wherever one, or the end of the supply, falls into the period. */
  settlements: Settlement[];
  /** Payments of the period on what is not part of the books, such as a reminder. */
  strays: { payment: Payment; document?: Document }[];
}

async function readHeaders(books: Books): Promise<Document[]> {
  const period = ALL_YEARS;
  const lists = await Promise.all([
    readDocuments(books, "invoice", { period, lean: true, windows: WINDOWS.invoice }),
    readDocuments(books, "voucher", { period, lean: true, windows: WINDOWS.voucher }),
    readDocuments(books, "credit_note", { period, lean: true }),
  ]);
  return lists.flat();
}

/** The list of invoices hides reminders, which can be paid all the same. */
async function readUnlisted(books: Books, payments: readonly Payment[]): Promise<Document[]> {
  const wanted = new Map(payments.map((row) => [`${row.kind}:${row.documentId}`, row]));
  if (wanted.size > MAX_UNLISTED_DOCUMENTS) {
    throw new UserError(
      `Cannot read the ${wanted.size} reminders that were paid in this period; ` +
        `the limit is ${MAX_UNLISTED_DOCUMENTS}. Ask for a shorter period.`,
    );
  }
  const documents = await Promise.all(
    wanted.values().map(({ kind, documentId }) =>
      kind && documentId ? readDocument(books, kind, documentId) : undefined
    ),
  );
  return documents.filter((document) => document !== undefined);
}

interface Gap {
  document: Posted;
  /** The log has none of its payments. */
  isTotal: boolean;
}

/** The documents that bear on `period`, and for which `log` has other money than the header. */
function gapsIn(documents: readonly Document[], log: readonly Payment[], period: Period): Gap[] {
  const paid = groupPayments(log);
  const bearsOn = (document: Posted): boolean => {
    const { kind, id, date, payDate } = document;
    const rows = paid.get(kind, id);
    // Without a row, the header's payment stands on one of its days.
    if (!rows) return inPeriod(payDate ?? date, period);
    return inPeriod(payDate, period) || inPeriod(supplyDay(document), period) ||
      rows.some((row) => inPeriod(row.date, period));
  };
  const posted = documents.filter(isPosted);
  // A credit note undoes the Skonto of its invoice, which only that invoice's payments tell.
  const credited = new Set(
    posted.filter((row) =>
      row.kind === "credit_note" && (inPeriod(row.date, period) || bearsOn(row))
    ).map(({ origin }) => origin?.id),
  );
  const isUndone = (row: Posted): boolean => mayHaveSkonto(row) && credited.has(row.id);
  return posted.filter((row) => bearsOn(row) || isUndone(row)).flatMap((document) => {
    const { kind, id, type, status, gross } = document;
    const rows = paid.get(kind, id) ?? [];
    const logged = paymentSign(document) * sumOf(rows, (row) => row.amount);
    const isSilent = needsLog(document);
    const isCovered = !isSilent && logged === (status === "paid" ? gross : document.paid ?? 0);
    return isCovered || type === "cancellation" ? [] : { document, isTotal: rows.length === 0 };
  });
}

/**
 * Reaches further back where `recent` leaves gaps. The day that sevDesk tests may lie any time
 * before the payment's own, so all is read if no row came, or none of a part payment, whose day the
 * header does not tell.
 */
async function completeLog(
  books: Books,
  documents: readonly Document[],
  recent: { from: Day; rows: Payment[] },
  period: Period,
): Promise<Payment[]> {
  const gaps = gapsIn(documents, recent.rows, period);
  const isUndated = ({ document, isTotal }: Gap): boolean =>
    isTotal && (document.status !== "paid" || recent.rows.length === 0);
  if (gaps.some(isUndated)) return await readPayments(books);
  const [oldest = period.from] = gaps.map(({ document }) => document.date).sort();
  const needed = addDays(oldest, -MARGIN_DAYS);
  return needed < recent.from ? await readPaymentsFrom(books, needed) : recent.rows;
}

/** For a caller that will divide the period's vouchers, most of which are paid within a month. */
export function expectPositions(books: Books, period: Period): void {
  // The headers take longer, so the positions leave the free requests to them.
  const api = behindOthers(books.api);
  expectVoucherPositions({ ...books, api }, {
    ...period,
    from: addDays(period.from, -MARGIN_DAYS),
  });
}

export function readHistory(books: Books, period: Period): Promise<History> {
  return once(books, `history:${formatPeriod(period)}`, async () => {
    const logFrom = addDays(period.from, -LOG_DAYS);
    // The log goes first, since its first page decides the requests for its others.
    const [recent, headers] = await Promise.all([
      readPaymentsFrom(books, logFrom),
      readHeaders(books),
    ]);
    const known = indexDocuments(headers);
    const documentOf = (row: Payment): Document | undefined => known.get(row.kind, row.documentId);
    const inside = recent.filter((row) => inPeriod(row.date, period));
    const unlisted = await readUnlisted(books, inside.filter((row) => !documentOf(row)));
    for (const row of unlisted) known.set(row.kind, row.id, row);
    const documents = headers.concat(unlisted);
    const log = await completeLog(books, documents, { from: logFrom, rows: recent }, period);
    return {
      settlements: settle(documents, log),
      strays: inside.map((payment) => ({ payment, document: documentOf(payment) }))
        .filter(({ document }) => !document || !isPosted(document)),
    };
  });
}
