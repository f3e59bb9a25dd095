import { neighbours } from "../../core/collections.ts";
import { addDays, addMonths, type Day, daysBetween } from "../../core/day.ts";
import { findSeries, stepsBetween } from "../rhythm.ts";
import { isGenerated, partyOf } from "./duplicates.ts";
import type { Dated, Flaw } from "./flaw.ts";

interface Bill extends Dated {
  amount: number;
}

/** Records are to be made within ten days. */
const GRACE_DAYS = 10;
/** A longer break is a pause in the contract. */
const MAX_MISSED = 3;
const HALF_MONTH = 15;

function missedIn(series: readonly Bill[], others: readonly Bill[], today: Day): Flaw[] {
  const missed = (before: Bill, step: number, note: string): Flaw[] => {
    const date = addMonths(before.date, step);
    // A bill of an unusual size, or on an unusual day, is not part of the series but did come.
    if (others.some((bill) => Math.abs(daysBetween(bill.date, date)) <= HALF_MONTH)) return [];
    return [{ date, name: before.contactName, amount: before.gross, relatedId: before.id, note }];
  };
  const holes = neighbours(series).flatMap(([before, after]) => {
    const count = stepsBetween(before.date, after.date, 1) - 1;
    return Array.from({ length: count <= MAX_MISSED ? count : 0 })
      .flatMap((_, index) => missed(before, index + 1, "bills before and after"));
  });
  const last = series.at(-1);
  // A template that stops generating vouchers was ended on purpose.
  const overdue = last && !isGenerated(last) &&
    addDays(addMonths(last.date, 1), GRACE_DAYS) < today;
  return overdue ? [...holes, ...missed(last, 1, "none since: cancelled?")] : holes;
}

/** The months in which a supplier who bills monthly did not. Each flaw has the expected day. */
export function missingBills(vouchers: readonly Dated[], today: Day): Flaw[] {
  const bills = vouchers.filter((row) => row.side === "expense" && row.gross > 0 && partyOf(row))
    .map((row) => ({ ...row, amount: row.gross }));
  return [...Map.groupBy(bills, partyOf).values()].flatMap((theirs) => {
    const all = findSeries(theirs, 1);
    const regular = new Set(all.flat());
    const others = theirs.filter((bill) => !regular.has(bill));
    return all.flatMap((series) => missedIn(series, others, today));
  });
}
