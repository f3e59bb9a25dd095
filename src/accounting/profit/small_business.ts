/** Money received against the two limits of a Kleinunternehmer, § 19 UStG. */
import type { Day } from "../../core/day.ts";
import { inForce } from "../../core/in_force.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import type { Books } from "../books.ts";
import { readHistory } from "../ledger/history.ts";
import { isTurnover } from "../ledger/turnover.ts";
import { type Flow, readFlows } from "./flows.ts";

/** Before 2025 the second limit was one for a forecast, which the books cannot show. */
const LIMITS = [{ from: "2025-01-01", previous: 2_500_000, current: 10_000_000 }];

export interface SmallBusinessCheck {
  /** Net turnover received in the year, and in the one before. */
  received: Cents;
  previous: Cents;
  /** From the receipt that passes it, sales are taxable at once. */
  limit: Cents;
  /** A year above it ends the status in the next. */
  previousLimit: Cents;
  headroom: Cents;
  crossedOn?: Day;
  previousExceeded: boolean;
  endsNextYear: boolean;
}

function counts({ rule, account, position, isExcess }: Flow): boolean {
  const isOther = position?.isAsset || (account?.role ?? "ordinary") !== "ordinary";
  return isTurnover(rule) && !isOther && !isExcess;
}

function dayAbove(flows: readonly Flow[], limit: Cents): Day | undefined {
  const days = Map.groupBy(flows, (flow) => flow.day);
  let sum = 0;
  return [...days.keys()].sort()
    .find((day) => (sum += sumOf(days.get(day) ?? [], (flow) => flow.net)) > limit);
}

/** `undefined` for a year whose limits are not in the table. */
export async function readSmallBusinessCheck(
  books: Books,
  year: number,
): Promise<SmallBusinessCheck | undefined> {
  const start = `${year}-01-01`;
  const limits = inForce(LIMITS, start);
  if (!limits) return undefined;
  const period = { from: `${year - 1}-01-01`, to: `${year}-12-31` };
  const { settlements } = await readHistory(books, period);
  const sales = settlements.filter(({ document }) => document.side === "revenue");
  const flows = (await readFlows(books, sales, period)).filter(counts);
  const current = flows.filter((flow) => flow.day >= start);
  const received = sumOf(current, (flow) => flow.net);
  const previous = sumOf(flows, (flow) => flow.net) - received;
  const limit = books.tax.foundingYear === year ? limits.previous : limits.current;
  return {
    received,
    previous,
    limit,
    previousLimit: limits.previous,
    headroom: limit - received,
    crossedOn: dayAbove(current, limit),
    previousExceeded: previous > limits.previous,
    endsNextYear: received > limits.previous,
  };
}
