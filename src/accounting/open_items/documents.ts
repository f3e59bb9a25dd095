import { addDays } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { BOOKED_KINDS } from "../../core/toolsets.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readPayments, readPaymentsFrom } from "../banking/read.ts";
import { type Books, once } from "../books.ts";
import { groupPayments } from "../documents/by_document.ts";
import { readDocuments } from "../documents/read.ts";
import { isUnpaid, needsLog, openAmount, UNPAID } from "./amount.ts";

export interface OpenDocument {
  document: Document;
  open: Cents;
}

/** A refund follows its credit note, and is not taken to precede it by more than this. */
const EARLY_DAYS = 92;
/** For the open invoices, while vouchers and bank lines have yet to tell their number. */
const SLOTS_BESIDE_OTHERS = 4;

/** The payments of partly paid documents that do not state them, as credit notes never do. */
async function readLogFor(books: Books, documents: readonly Document[]): Promise<Payment[]> {
  const silent = documents.filter(needsLog);
  if (silent.length === 0) return [];
  const [oldest] = silent.map(({ date }) => date ?? "").sort();
  const recent = oldest ? await readPaymentsFrom(books, addDays(oldest, -EARLY_DAYS)) : [];
  const paid = groupPayments(recent);
  return silent.every(({ kind, id }) => paid.get(kind, id)) ? recent : readPayments(books);
}

/** Those of `documents` that still wait for money, and how much. */
export async function withOpenAmounts(
  books: Books,
  documents: readonly Document[],
): Promise<OpenDocument[]> {
  const unpaid = documents.filter(isUnpaid);
  const log = Map.groupBy(await readLogFor(books, unpaid), (row) => row.documentId);
  return unpaid.map((document) => ({ document, open: openAmount(document, log.get(document.id)) }))
    .filter(({ open }) => open !== 0);
}

/** Every invoice, credit note and voucher that still waits for money, on either side. */
export function readOpenDocuments(books: Books): Promise<OpenDocument[]> {
  return once(books, "open documents", async () => {
    const filter = { statuses: UNPAID, slotsAhead: SLOTS_BESIDE_OTHERS };
    const lists = BOOKED_KINDS.map((kind) => readDocuments(books, kind, filter));
    return withOpenAmounts(books, (await Promise.all(lists)).flat());
  });
}
