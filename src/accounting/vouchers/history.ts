/** What the vouchers that are already in the books say about a new one. */
import { byId, oldestFirst } from "../../core/collections.ts";
import { addDays, addMonths, type Day } from "../../core/day.ts";
import { inPeriod } from "../../core/period.ts";
import { positionList } from "../../sevdesk/document_lists.ts";
import { readAhead } from "../../sevdesk/read_ahead.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { asPrinted, type Position } from "../../sevdesk/wire/position.ts";
import type { BookingAccount } from "../../sevdesk/wire/reference.ts";
import { accountLookup, readBookingAccounts } from "../booking_accounts/read.ts";
import { type Books, early, once } from "../books.ts";
import { readPositions } from "../documents/find.ts";
import { readDocuments } from "../documents/read.ts";
import { nameKey } from "../matching/parties.ts";
import type { Supplier } from "./supplier.ts";

/** Long enough to see a yearly invoice twice. */
const MONTHS_BACK = 25;
/** Few receipts wait longer to be booked. */
const USUAL_AGE_MONTHS = 3;
const PRECEDENTS = 3;

export interface History {
  /** Newest first, drafts included. */
  vouchers: Document[];
  of(supplier: Supplier): readonly Document[];
}

function usualStart({ today }: Books): Day {
  return addMonths(today, -MONTHS_BACK - USUAL_AGE_MONTHS);
}

function readUsual(books: Books): Promise<Document[]> {
  return once(books, "usual vouchers", async () => {
    const lists = await Promise.all([
      readDocuments(books, "voucher", { period: { from: usualStart(books) } }),
      // A draft may have no date yet.
      readDocuments(books, "voucher", { statuses: ["draft"] }),
    ]);
    return lists.flat();
  });
}

/** Starts the long reads that any receipt needs, so that they run while its file is parsed. */
export function expectReceipts(books: Books): void {
  early(readBookingAccounts(books), readUsual(books));
}

/** The vouchers around and before `days`. */
export async function readHistory(
  books: Books,
  days: readonly (Day | null | undefined)[],
): Promise<History> {
  const [earliest = books.today] = [books.today, ...days].filter(Boolean).sort();
  const from = addMonths(earliest ?? books.today, -MONTHS_BACK);
  const before = { from, to: addDays(usualStart(books), -1) };
  const lists = await Promise.all([
    readUsual(books),
    from <= before.to ? readDocuments(books, "voucher", { period: before }) : [],
  ]);
  const vouchers = [...byId(lists.flat()).values()].filter(({ type, status, date }) =>
    type !== "template" && (status === "draft" || inPeriod(date, { from }))
  )
    .sort(oldestFirst).reverse();
  const keys = new Map<string | null, string>();
  const keyOf = (name: string | null): string => keys.getOrInsertComputed(name, nameKey);
  const ofSupplier = new Map<string, Document[]>();
  return {
    vouchers,
    of: ({ contact, name }) =>
      ofSupplier.getOrInsertComputed(
        `${contact?.id} ${keyOf(name)}`,
        () =>
          vouchers.filter(({ contactId, contactName }) =>
            contactId === contact?.id || (keyOf(name) !== "" && keyOf(contactName) === keyOf(name))
          ),
      ),
  };
}

/** The supplier's last finalized vouchers of one side. */
export function precedentsOf(
  history: History,
  supplier: Supplier,
  side: Document["side"],
): Document[] {
  return history.of(supplier).filter((row) => row.side === side && row.status !== "draft")
    .slice(0, PRECEDENTS);
}

export interface BookedPosition extends Position {
  /** Among the accounts that a new voucher can use, to which one of 1.0 maps by its number. */
  account?: BookingAccount;
}

export type PositionsOf = (voucher: Document) => BookedPosition[];

export function readOwnPositions(books: Books, voucher: Document): Promise<Position[]> {
  return once(books, `voucher positions:${voucher.id}`, () => readPositions(books, voucher));
}

export async function readPositionsOf(
  books: Books,
  vouchers: readonly Document[],
): Promise<PositionsOf> {
  const wanted = byId(vouchers);
  const list = positionList("voucher");
  const { rows, whole } = await readAhead(books.api, list, () => wanted.size);
  const positions = whole
    ? rows.filter(({ documentId }) => wanted.has(documentId ?? ""))
      .sort(asPrinted)
    : (await Promise.all([...wanted.values()].map((row) => readOwnPositions(books, row)))).flat();
  const [bookedOn, accounts] = await Promise.all([
    accountLookup(books, positions),
    readBookingAccounts(books),
  ]);
  const booked = positions.map((position): BookedPosition => {
    const { id, number } = bookedOn(position) ?? {};
    const same = accounts.filter((account) => account.number === number);
    return {
      ...position,
      account: same.find((row) => row.id === id) ?? (number ? same[0] : undefined),
    };
  });
  const grouped = Map.groupBy(booked, ({ documentId }) => documentId);
  return ({ id }) => grouped.get(id) ?? [];
}

/** The accounts that `precedents` were booked on, the latest first. */
export function accountsOf(
  precedents: readonly Document[],
  positionsOf: PositionsOf,
): BookingAccount[] {
  return [...new Set(precedents.flatMap(positionsOf).flatMap(({ account }) => account ?? []))];
}
