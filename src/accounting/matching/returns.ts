import { byKey } from "../../core/collections.ts";
import { daysBetween } from "../../core/day.ts";
import { fold } from "../../core/text.ts";
import { nameKey } from "./parties.ts";
import type { Line } from "./types.ts";

const RETURN = /rue?ck(?:last|buch|belast|lae?ufer|gabe)|retoure|mangels deckung|chargeback/;
/** A payer may recall a direct debit for eight weeks. */
const RECALL_DAYS = 60;
const MAX_FEE_CENTS = 1500;

function undoes(back: Line, paid: Line): boolean {
  const [from, to] = [paid.transaction.date, back.transaction.date];
  const fee = -(back.left + paid.left);
  return back.left * paid.left < 0 && fee >= 0 && fee <= MAX_FEE_CENTS && from !== null &&
    to !== null && from <= to && daysBetween(from, to) <= RECALL_DAYS;
}

/** Pairs each payment that the bank took back with its return, both ways. Neither pays anything. */
export function findReturns(lines: readonly Line[]): Map<Line, Line> {
  const partyOf = ({ transaction }: Line): string =>
    `${transaction.bankAccountId} ${nameKey(transaction.name)}`;
  const pairs = new Map<Line, Line>();
  const returns = lines.filter(({ transaction }) => RETURN.test(fold(transaction.purpose ?? "")));
  if (returns.length === 0) return pairs;
  const byParty = Map.groupBy(
    lines.toSorted(byKey((line) => line.transaction.date ?? "")),
    partyOf,
  );
  for (const back of returns) {
    const paid = byParty.get(partyOf(back))?.findLast((line) =>
      !pairs.has(line) && undoes(back, line)
    );
    if (paid) pairs.set(paid, back).set(back, paid);
  }
  return pairs;
}
