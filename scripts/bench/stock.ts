/** Picks records from the simulator's books, and counts the rows of the lists that tools read. */
import { addMonths } from "../../src/core/day.ts";
import { inPeriod, type Period } from "../../src/core/period.ts";
import type { Document, Ledger } from "../../src/demo/ledger.ts";
import { BOOKING_ACCOUNTS } from "../../src/demo/tables/accounts.ts";
import type { Read, Round } from "./floor.ts";
import { TODAY } from "./stage.ts";

export const CUSTOMER = "Nordlicht GmbH";
export const GUIDANCE: Read = { unpaged: BOOKING_ACCOUNTS.length };

export function count<T>(rows: readonly T[], test: (row: T) => unknown): number {
  return rows.filter(test).length;
}

export function within(rows: readonly { date: string | null }[], period: Partial<Period>): number {
  return count(rows, ({ date }) => inPeriod(date, period));
}

export function atStatus(rows: readonly { status: number }[], ...statuses: number[]): number[] {
  return statuses.map((wanted) => count(rows, ({ status }) => status === wanted));
}

/** Ordinary invoices in EUR with one rate at that status, oldest first, which nothing else refers to. */
export function plainInvoices({ documents }: Ledger, wanted: number): Document[] {
  const followed = [...documents.invoice, ...documents.credit_note].map((row) => row.origin?.id);
  const taken = new Set(followed);
  return documents.invoice.filter(({ id, type, status, foreign, locked, byRate }) =>
    type === "RE" && status === wanted && !foreign && !locked && byRate.length === 1 &&
    !taken.has(id)
  );
}

export function last<T>(rows: readonly T[]): T {
  const row = rows.at(-1);
  if (row === undefined) throw new Error("These books lack a record that a case needs.");
  return row;
}

/** Every unbooked bank line and every open document, with the bank accounts. */
export function matching({ documents, transactions, bankAccounts }: Ledger): Round {
  return [
    bankAccounts.length,
    ...atStatus(transactions, 100, 200),
    ...atStatus(documents.invoice, 200, 750),
    ...atStatus(documents.credit_note, 200, 750),
    ...atStatus(documents.voucher, 100, 150, 750),
  ];
}

/** No filter finds a twin whose name or number is spelt otherwise. The two are company and system. */
export function voucherHistory({ documents, contacts }: Ledger): Round {
  const recent = within(documents.voucher, { from: addMonths(TODAY, -25) });
  return [recent, ...atStatus(documents.voucher, 50), contacts.length, GUIDANCE, 1, 1];
}
