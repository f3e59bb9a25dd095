import { type Day, daysBetween } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import { contactLabel, identityOf, type Label } from "../ledger/grouping.ts";
import type { OpenDocument } from "./documents.ts";

const BANDS = [
  { name: "not due", upTo: 0 },
  { name: "1-30", upTo: 30 },
  { name: "31-60", upTo: 60 },
  { name: "61-90", upTo: 90 },
  { name: "over 90", upTo: Infinity },
];
const UNDATED = "no due date";

interface OpenSums {
  count: number;
  open: Cents;
  overdue: Cents;
}

export type ContactSums = Label & OpenSums;

/** Zero up to the due date, and for a voucher without one. */
export function daysOverdue({ document }: OpenDocument, day: Day): number {
  return document.dueDate && document.dueDate < day ? daysBetween(document.dueDate, day) : 0;
}

export function openSums(items: readonly OpenDocument[], day: Day): OpenSums {
  return {
    count: items.length,
    open: sumOf(items, (item) => item.open),
    overdue: sumOf(items, (item) => daysOverdue(item, day) > 0 ? item.open : 0),
  };
}

/** What is open by days overdue. */
export function ageing(items: readonly OpenDocument[], day: Day): Map<string, Cents> {
  const bands = new Map(BANDS.map(({ name }) => [name, 0]));
  for (const item of items) {
    const days = item.document.dueDate ? daysOverdue(item, day) : NaN;
    const name = BANDS.find(({ upTo }) => days <= upTo)?.name ?? UNDATED;
    bands.set(name, (bands.get(name) ?? 0) + item.open);
  }
  return bands;
}

/** What is open by contact, the largest first. */
export function byContact(items: readonly OpenDocument[], day: Day): ContactSums[] {
  const groups = Map.groupBy(items, ({ document }) => identityOf(contactLabel(document)));
  return [...groups.values()]
    .flatMap((own) => own[0] ? { ...contactLabel(own[0].document), ...openSums(own, day) } : [])
    .sort((a, b) => b.open - a.open || (a.key < b.key ? -1 : 1));
}
