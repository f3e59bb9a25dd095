/** Works out what importing a statement would add. */
import { byKey, lowestIdFirst } from "../../core/collections.ts";
import { addDays, type Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Statement, StatementLine } from "../../files/statements/statement.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import type { NewTransaction } from "../../sevdesk/writes/banking.ts";
import { readTransactions } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { type LookalikeRule, type Sorted, sortOutDuplicates } from "./duplicates.ts";
import { assignLines, type Assignment, type Target, type TargetChoice } from "./target.ts";

const MAX_NEW_LINES = 5000;
/** How long after its value day a line may still be booked. */
const BOOKING_LAG_DAYS = 10;

interface ImportChoice extends TargetChoice {
  period?: Period;
  lookalikes?: LookalikeRule;
}

/** All that applying needs. */
export interface Import {
  target: Target;
  lines: NewTransaction[];
  /** Stored lines with the day and amount of a new one. They prove nothing about it. */
  earlierIds: string[];
  duplicates: number;
}

export interface ImportPlan extends Omit<Assignment, "lines" | "target"> {
  work: Import;
  lookalikes: Sorted<StatementLine>["lookalikes"];
  outsidePeriod: number;
}

export function spanOf(lines: readonly { date: Day }[]): Period | undefined {
  const days = [...new Set(lines.map(({ date }) => date))].sort();
  const [from, to] = [days[0], days.at(-1)];
  return from && to ? { from, to } : undefined;
}

async function readStored(books: Books, ids: string[], span: Period): Promise<Transaction[]> {
  const period = { from: span.from, to: addDays(span.to, BOOKING_LAG_DAYS) };
  const lists = ids.map((bankAccountId) => readTransactions(books, { period, bankAccountId }));
  return (await Promise.all(lists)).flat().sort(lowestIdFirst);
}

function refuseOversize(fresh: readonly StatementLine[]): void {
  const beyond = fresh[MAX_NEW_LINES];
  if (!beyond) return;
  const [first, last] = [fresh[0]?.date ?? "", addDays(beyond.date, -1)];
  throw new UserError(
    `Cannot import ${fresh.length} new lines at once: the limit is ${MAX_NEW_LINES}. ` +
      (first <= last ? `Import in parts, first with period ${first}..${last}.` : "Split the file."),
  );
}

export async function planImport(
  books: Books,
  statement: Statement,
  choice: ImportChoice,
): Promise<ImportPlan> {
  const { target, lines: own, ...rest } = await assignLines(books, statement.sections, choice);
  const lines = own.filter(({ date }) => inPeriod(date, choice.period ?? {}))
    .sort(byKey(({ date }) => date));
  const span = spanOf(lines);
  const ids = [target, ...rest.twins].flatMap(({ id }) => id ?? []);
  const stored = span ? await readStored(books, ids, span) : [];
  const { fresh, lookalikes } = span
    ? sortOutDuplicates(lines, stored, span, choice.lookalikes)
    : { fresh: [], lookalikes: { skip: [], import: [] } };
  refuseOversize(fresh);
  const slots = new Set(fresh.map(({ date, amount }) => `${date} ${amount}`));
  const work: Import = {
    target,
    lines: fresh.map(({ currency: _, reference: __, ...line }) => line),
    earlierIds: stored.filter(({ date, amount }) => slots.has(`${date} ${amount}`))
      .map(({ id }) => id),
    duplicates: lines.length - fresh.length,
  };
  return { ...rest, work, lookalikes, outsidePeriod: own.length - lines.length };
}
