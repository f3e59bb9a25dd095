/** Revenue or expenses by document date. */
import { addDays, addMonths, type Day, daysBetween } from "../../core/day.ts";
import { addSums, NO_SUMS, type Sums } from "../../core/money.ts";
import { monthsIn, type Period } from "../../core/period.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readGuidance } from "../booking_accounts/read.ts";
import { type Books, early } from "../books.ts";
import { readCompany } from "../company.ts";
import type { Party } from "../contacts/party.ts";
import { expectVoucherPositions } from "../documents/positions.ts";
import { ruleLookup } from "../tax/booked_rules.ts";
import { finalInvoiceWarnings } from "./caveats.ts";
import type { Dimension, LedgerSide } from "./dimensions.ts";
import { readSide } from "./entries.ts";
import {
  calendarKey,
  type Divider,
  dividerFor,
  identityOf,
  type Label,
  needsPositions,
} from "./grouping.ts";
import { isOutOfScope, isPosted, type Posted, signOf } from "./posting.ts";

export interface LedgerQuery {
  side: LedgerSide;
  period: Period;
  groupBy: Dimension;
  /** Also sums the period of the same length before. */
  compare?: boolean;
  /** Counts only this customer's or supplier's documents. */
  party?: Party;
}

export interface Group extends Label {
  sums: Sums;
  previous: Sums;
}

interface Ledger {
  /** In the order of the calendar, or the largest first. */
  groups: Group[];
  documents: number;
  previousPeriod?: Period;
  warnings: string[];
}

export function sumGroups(groups: readonly Group[]): Pick<Group, "sums" | "previous"> {
  const total = (column: "sums" | "previous"): Sums =>
    groups.reduce((sums, group) => addSums(sums, group[column]), NO_SUMS);
  return { sums: total("sums"), previous: total("previous") };
}

/** The period before, and how its days correspond to those of `period`. */
function periodBefore(period: Period): { period: Period; forward: (day: Day) => Day } {
  const months = monthsIn(period);
  const days = daysBetween(period.from, period.to) + 1;
  const move = (day: Day, direction: number): Day =>
    months ? addMonths(day, direction * months) : addDays(day, direction * days);
  const moved = new Map<Day, Day>();
  return {
    period: { from: move(period.from, -1), to: addDays(period.from, -1) },
    forward: (day) => moved.getOrInsertComputed(day, () => move(day, 1)),
  };
}

/** Further back, a period may reach before the company's start. */
const ZERO_MONTHS = 36;

/** A recent month without documents shows as zero, unless it is yet to come. */
function emptyGroups({ period, groupBy }: LedgerQuery, today: Day): Label[] {
  const keyOf = calendarKey(groupBy);
  const labels = [];
  let day = period.to < today ? period.to : today;
  for (
    ;
    keyOf && day >= period.from && labels.length < ZERO_MONTHS;
    day = addDays(`${day.slice(0, 8)}01`, -1)
  ) {
    labels.push({ key: keyOf(day) });
  }
  return labels;
}

function groupsOf(
  documents: readonly Posted[],
  divide: Divider,
  query: LedgerQuery,
  today: Day,
): Group[] {
  const groups = new Map<string, Group>();
  const identities = new Map<string, string>();
  const groupOf = (label: Label): Group =>
    groups.getOrInsertComputed(
      identities.getOrInsertComputed(`${label.id} ${label.key}`, () => identityOf(label)),
      () => ({ ...label, sums: NO_SUMS, previous: NO_SUMS }),
    );
  emptyGroups(query, today).forEach(groupOf);
  const keyOf = calendarKey(query.groupBy);
  const { forward } = periodBefore(query.period);
  for (const document of documents) {
    const column = document.date < query.period.from ? "previous" : "sums";
    const isMoved = keyOf && column === "previous";
    for (const { label, sums } of divide(document)) {
      const group = groupOf(isMoved ? { key: keyOf(forward(document.date)) } : label);
      group[column] = addSums(group[column], sums, signOf(document));
    }
  }
  const size = (group: Group): number => keyOf ? 0 : Math.abs(group.sums.net);
  return [...groups.values()].sort((a, b) => size(b) - size(a) || (a.key < b.key ? -1 : 1));
}

function statusWarnings(documents: readonly Document[]): string[] {
  const { length } = documents.filter((document) => document.status === "unknown");
  return length ? [`${length} document(s) with an undocumented status are not counted.`] : [];
}

/** With the credit notes, the accounts and the first look at the positions, one round. */
const WINDOWS_BESIDE_ACCOUNTS = 4;

export async function readLedger(books: Books, query: LedgerQuery): Promise<Ledger> {
  const { side, period, groupBy, compare, party } = query;
  const previousPeriod = compare ? periodBefore(period).period : undefined;
  const span = { ...previousPeriod ?? period, to: period.to };
  const byAccount = groupBy === "account" && side === "expenses";
  if (byAccount) early(readGuidance(books), !party && expectVoucherPositions(books, span));
  const reading = readSide(books, side, span, (kind) => ({
    lean: groupBy !== "contact" && !party,
    positions: needsPositions(groupBy, kind),
    ...byAccount && kind === "voucher" && { windows: WINDOWS_BESIDE_ACCOUNTS },
  }));
  if (byAccount) early(readCompany(books));
  const all = await reading;
  const read = party ? all.filter(party.owns) : all;
  const posted = read.filter(isPosted);
  const ruleOf = await ruleLookup(books, posted);
  const counted = posted.filter((document) => !isOutOfScope(ruleOf(document)));
  const divide = await dividerFor(books, groupBy, counted, ruleOf);
  return {
    groups: groupsOf(counted, divide, query, books.today),
    documents: counted.filter(({ date }) => date >= period.from).length,
    previousPeriod,
    warnings: [...finalInvoiceWarnings(counted), ...statusWarnings(read)],
  };
}
