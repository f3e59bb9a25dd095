import { daysBetween } from "../../core/day.ts";
import { plainCode } from "../../core/text.ts";
import type { BankAccount, Transaction } from "../../sevdesk/wire/banking.ts";

const TRANSIT_DAYS = 4;
const TRANSFER_WORDS = /umbuch|[üu]e?bertrag|transit|einzahlung|abhebung|auszahlung|transfer/i;

/** Tells the lines that only move money between the company's own accounts. */
export function ownTransferTest(
  lines: readonly Transaction[],
  accounts: readonly BankAccount[],
): (line: Transaction) => boolean {
  const ownIbans = new Map(accounts.map(({ id, iban }) => [plainCode(iban), id]));
  const byAmount = Map.groupBy(lines, (line) => line.amount);
  const mirrors = (a: Transaction, b: Transaction): boolean =>
    a.bankAccountId !== b.bankAccountId && a.date !== null && b.date !== null &&
    Math.abs(daysBetween(a.date, b.date)) <= TRANSIT_DAYS;
  return (line) => {
    const target = line.iban ? ownIbans.get(plainCode(line.iban)) : undefined;
    if (target && target !== line.bankAccountId) return true;
    return TRANSFER_WORDS.test(line.purpose ?? "") &&
      (byAmount.get(-line.amount) ?? []).some((other) => mirrors(line, other));
  };
}
