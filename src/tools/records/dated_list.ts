/** What the lists of documents and of bank lines share: filters, and pages that are newest first. */
import { type Day, readDay } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import type { Cents } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import type { List } from "../../sevdesk/lists.ts";
import { readNewest, readNewestOf, type Selection } from "../../sevdesk/newest.ts";
import type { Call } from "../call.ts";
import { amount, period, text } from "../fields.ts";
import { NEWEST_FIRST, openPager, pageOf } from "../paging.ts";

export const datedFilters = {
  period: period.optional(),
  minAmount: amount.optional(),
  maxAmount: amount.optional(),
  text: text().optional(),
};

interface DatedArgs {
  period?: Period;
  minAmount?: Cents;
  maxAmount?: Cents;
  limit: number;
  cursor?: string;
}

/** Tests an amount by its size, whatever its sign. */
export function amountMatcher(
  { minAmount = 0, maxAmount = Infinity }: DatedArgs,
): (cents: Cents) => boolean {
  if (minAmount > maxAmount) throw new UserError("minAmount is above maxAmount; swap them.");
  return (cents) => Math.abs(cents) >= minAmount && Math.abs(cents) <= maxAmount;
}

/**
 * One page of a dated list. With no filter but the period, or one more that has a `selection`, only
 * its top is read. Otherwise every row is seen, as sevDesk's count may ignore some of the filters.
 */
export async function datedPage<Row extends { id: string; date: Day | null }>(
  call: Call,
  list: List<Row>,
  args: DatedArgs,
  readFiltered: () => Promise<Row[]>,
  selection?: Selection<Row>,
): Promise<ReturnType<typeof pageOf<Row>>> {
  const pager = openPager(call, list.path, args);
  const { period = {}, limit, cursor: _, ...filters } = args;
  const until = pager.after && readDay(pager.after.slice(0, 10));
  const plain = Object.keys(filters).length === (selection ? 1 : 0) && (until || !pager.after);
  const top = { period, today: call.today, until, wanted: limit };
  const newest = !plain
    ? undefined
    : await (selection
      ? readNewestOf(call.api, list, selection, top)
      : readNewest(call.api, list, top));
  const { rows, paging } = pageOf(newest?.rows ?? await readFiltered(), pager, NEWEST_FIRST);
  return { rows, paging: { ...paging, total: newest?.total ?? paging.total } };
}
