import { neighbours, oldestFirst } from "../../core/collections.ts";
import { daysBetween } from "../../core/day.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import { cancelledBy } from "../documents/cancellations.ts";
import { partsOf } from "../matching/numbers.ts";
import { nameKey } from "../matching/parties.ts";
import { stepsBetween } from "../rhythm.ts";
import { type Dated, type Flaw, flawOf } from "./flaw.ts";

/** The same bill, typed with the day it came instead of the day it was written. */
const SAME_BILL_DAYS = 3;

/** By name, so that a voucher with a contact meets its twin that has only the name. */
export function partyOf(document: Document): string {
  return nameKey(document.contactName) || (document.contactId ?? "");
}

export function isGenerated({ origin }: Document): boolean {
  return origin?.objectName === "Voucher";
}

function numberOf(document: Document): string {
  return partsOf(document.number ?? "").join("");
}

function groupsOf(documents: readonly Dated[], key: (document: Dated) => string): Dated[][] {
  const sorted = documents.toSorted(oldestFirst);
  return [...Map.groupBy(sorted, key).values()].filter((group) => group.length > 1);
}

function twin([first, second]: [Dated, Dated], note: string): Flaw {
  return flawOf(second, { relatedId: first.id, note });
}

/** A description that comes back month after month is a contract's number, not a bill's. */
function repeatedNumbers(group: readonly Dated[]): Flaw[] {
  return groupsOf(group.filter(numberOf), numberOf).flatMap((same) =>
    neighbours(same).filter(([a, b]) => {
      const days = daysBetween(a.date, b.date);
      if (isGenerated(a) || isGenerated(b) || !/\d/.test(numberOf(a))) return days === 0;
      return days <= SAME_BILL_DAYS || (same.length === 2 && stepsBetween(a.date, b.date, 1) === 0);
    }).map((pair) => twin(pair, "same supplier, number and amount"))
  );
}

/** Vouchers with numbers of their own are different bills, however alike. */
function unnumberedTwins(group: readonly Dated[], known: ReadonlySet<unknown>): Flaw[] {
  return neighbours(group).flatMap(([a, b]) => {
    const days = daysBetween(a.date, b.date);
    if (known.has(b.id) || days > SAME_BILL_DAYS) return [];
    if (isGenerated(a) !== isGenerated(b)) return twin([a, b], "also generated from a template");
    const unnumbered = !numberOf(a) || !numberOf(b);
    return days === 0 && unnumbered ? twin([a, b], "same supplier, day and amount") : [];
  });
}

export function duplicateVouchers(vouchers: readonly Dated[]): Flaw[] {
  const key = (row: Document, sign = 1): string =>
    `${row.side}|${partyOf(row)}|${sign * ownGross(row)}`;
  const reversed = new Set(
    vouchers.filter((row) => row.gross < 0).map((row) => `${key(row, -1)}|${numberOf(row)}`),
  );
  const standing = vouchers.filter((row) =>
    row.gross !== 0 && (partyOf(row) || numberOf(row)) &&
    !reversed.has(`${key(row)}|${numberOf(row)}`)
  );
  return groupsOf(standing, (row) => key(row)).flatMap((group) => {
    const numbered = repeatedNumbers(group);
    return [...numbered, ...unnumberedTwins(group, new Set(numbered.map(({ id }) => id)))];
  });
}

/** Drafts from one template share a provisional number, so pass only finalized documents. */
export function duplicateNumbers(documents: readonly Dated[]): Flaw[] {
  return groupsOf(documents.filter(numberOf), (row) => `${row.kind}|${row.number?.toLowerCase()}`)
    .flatMap(neighbours).map((pair) => twin(pair, "same number"));
}

/** Invoices that are alike in all but their number, and of which neither was taken back. */
export function duplicateInvoices(documents: readonly Dated[]): Flaw[] {
  const credited = documents.filter((row) => row.kind === "credit_note").map((row) =>
    row.origin?.id
  );
  const undone = new Set([...cancelledBy(documents), ...credited]);
  const standing = documents.filter((row) =>
    row.type === "invoice" && row.gross > 0 && row.contactId && !undone.has(row.id)
  );
  const key = (row: Dated): string =>
    [row.contactId, row.date, row.deliveryDate, row.deliveryUntil, row.gross, row.origin?.id]
      .join();
  return groupsOf(standing, key).flatMap(neighbours)
    // A customer who paid both agrees that there were two.
    .filter(([a, b]) => a.number !== b.number && (a.status !== "paid" || b.status !== "paid"))
    .map((pair) => twin(pair, "same customer, dates and amount"));
}
