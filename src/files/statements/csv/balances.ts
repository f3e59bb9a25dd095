/** The balances of a CSV file: in rows of their own, or in a column. */
import type { Day } from "../../../core/day.ts";
import type { Cents } from "../../../core/money.ts";
import { signed, splitAmount } from "../amounts.ts";
import type { BalanceDifference, Findings } from "../statement.ts";
import { isDebitMark } from "./movement.ts";
import { balanceKindOf } from "./row_kinds.ts";
import type { Row } from "./rows.ts";
import type { Values } from "./values.ts";

/** The figure of a balance row, which is the first after its label, if any follows. */
export function balanceCell({ cells }: Row): string | undefined {
  const label = cells.findIndex(balanceKindOf);
  return label < 0
    ? undefined
    : cells.slice(label + 1).find(splitAmount) ?? cells.find(splitAmount);
}

/** The balance of that kind, if `rows` state exactly one. */
export function statedBalance(
  rows: readonly Row[],
  kind: "opening" | "closing",
  values: Values,
): Cents | undefined {
  const amounts = new Set(rows.flatMap((row) => {
    const cell = row.cells.some((label) => balanceKindOf(label) === kind) && balanceCell(row);
    if (!cell) return [];
    const amount = values.amount(row, cell);
    const isDebit = row.cells.some((mark) => mark !== "-" && isDebitMark(mark));
    return isDebit ? signed(Math.abs(amount), true) : amount;
  }));
  return amounts.size === 1 ? [...amounts][0] : undefined;
}

interface Link {
  date: Day;
  amount: Cents;
  /** After this line, where the row states it. */
  balance?: Cents;
}

function breaksIn(links: readonly Link[], account: string | null): BalanceDifference[] {
  let computed: Cents | undefined;
  return links.flatMap(({ date, amount, balance: stated }) => {
    const expected = computed === undefined ? undefined : computed + amount;
    computed = stated ?? expected;
    return stated === undefined || expected === undefined || stated === expected
      ? []
      : [{ account, date, stated, computed: expected }];
  });
}

/** In any order of the rows, all but the first start from the balance that another ends on. */
function isChain(links: readonly Link[]): boolean {
  const ends = Map.groupBy(links, ({ balance }) => balance);
  const loose = links.filter(({ amount, balance }) =>
    balance === undefined || !ends.get(balance - amount)?.pop()
  );
  return loose.length <= 1;
}

export function checkRunningBalance(
  links: readonly Link[],
  account: string | null,
  findings: Findings,
): void {
  const stated = links.filter(({ balance }) => balance !== undefined).length;
  if (stated < 2) return;
  findings.balancesChecked += stated - 1;
  if (stated === links.length && isChain(links)) return;
  const [down, up] = [breaksIn(links, account), breaksIn(links.toReversed(), account)];
  const newestFirst = (links[0]?.date ?? "") > (links.at(-1)?.date ?? "");
  const upwards = up.length === down.length ? newestFirst : up.length < down.length;
  for (const difference of upwards ? up : down) findings.differences.push(difference);
}
