/** How open items are shown. */
import { identityOf } from "../../accounting/ledger/grouping.ts";
import {
  byContact,
  type ContactSums,
  daysOverdue,
  openSums,
} from "../../accounting/open_items/ageing.ts";
import type { OpenDocument } from "../../accounting/open_items/documents.ts";
import type { Hints } from "../../accounting/open_items/seems_paid.ts";
import type { StatementLine } from "../../accounting/open_items/statement.ts";
import type { Day } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, sumOf } from "../../core/money.ts";
import { idKey, type Order, pageOf, type Pager } from "../paging.ts";
import { foldRest, restKey, shortName } from "./folding.ts";

const OLDEST_DUE_FIRST: Order<OpenDocument> = {
  key: ({ document }) => `${document.dueDate ?? document.date}${idKey(document.id)}`,
};

/** Added to an amount, it leaves a positive number of sixteen digits, which sorts as text. */
const KEY_OFFSET = 2e15;

const LARGEST_FIRST: Order<ContactSums> = {
  key: (row) => `${KEY_OFFSET - row.open}${identityOf(row).slice(0, 200)}`,
};

export function showTotals(items: readonly OpenDocument[], asOf: Day, hints: Hints): JsonObject {
  const { open, overdue } = openSums(items, asOf);
  const marked = items.filter(({ document }) => hints.get(document) === "fully");
  return {
    open: formatMoney(open),
    overdue: formatMoney(overdue),
    seemsPaid: marked.length > 0 ? formatMoney(sumOf(marked, (item) => item.open)) : undefined,
  };
}

export function itemPage(
  items: readonly OpenDocument[],
  asOf: Day,
  pager: Pager,
  hints: Hints,
): JsonObject {
  const { rows, paging } = pageOf(items, pager, OLDEST_DUE_FIRST);
  const shown = rows.map((item) => {
    const { document, open } = item;
    return {
      id: document.id,
      number: shortName(document.number),
      contact: shortName(document.contactName),
      dueDate: document.dueDate,
      daysOverdue: daysOverdue(item, asOf) || undefined,
      open: formatMoney(open),
      paid: open === document.gross ? undefined : formatMoney(document.gross - open),
      seemsPaid: hints.get(document),
    };
  });
  return { items: shown, ...paging };
}

function showContact({ key, count, open, overdue }: ContactSums): JsonObject {
  return { contact: shortName(key), count, open: formatMoney(open), overdue: formatMoney(overdue) };
}

export function contactPage(items: readonly OpenDocument[], asOf: Day, pager: Pager): JsonObject {
  const { rows, paging } = pageOf(byContact(items, asOf), pager, LARGEST_FIRST);
  return { items: rows.map((row) => ({ id: row.id, ...showContact(row) })), ...paging };
}

export function showDebtors(
  items: readonly OpenDocument[],
  asOf: Day,
  limit: number,
): JsonObject[] {
  return foldRest(byContact(items, asOf), limit, (rest) => ({
    key: restKey(rest),
    count: sumOf(rest, (row) => row.count),
    open: sumOf(rest, (row) => row.open),
    overdue: sumOf(rest, (row) => row.overdue),
  })).map(showContact);
}

export function showBeside(beside: readonly OpenDocument[], limit: number): JsonObject | undefined {
  if (beside.length === 0) return undefined;
  const total = (kind: string): string | undefined => {
    const own = beside.filter(({ document }) => document.kind === kind);
    return own.length > 0 ? formatMoney(sumOf(own, (item) => item.open)) : undefined;
  };
  return {
    count: beside.length,
    creditNotes: total("credit_note"),
    revenueVouchers: total("voucher"),
    largest: beside.toSorted((a, b) => b.open - a.open).slice(0, limit).map((
      { document, open },
    ) => ({
      kind: document.kind,
      number: shortName(document.number) ?? `id:${document.id}`,
      contact: shortName(document.contactName),
      open: formatMoney(open),
    })),
  };
}

function showLine({ day, type, document, amount, balance }: StatementLine): JsonObject {
  return {
    date: day,
    type,
    number: shortName(document.number),
    amount: formatMoney(amount),
    balance: formatMoney(balance),
  };
}

/** Every line from `since` on, page by page, between the two balances. */
export function statementPage(
  lines: readonly StatementLine[],
  since: Day,
  pager: Pager,
): JsonObject {
  const days = Map.groupBy(lines.filter(({ day }) => day >= since), ({ day }) => day);
  const keyed = [...days].flatMap(([day, same]) =>
    same.map((line, index) => ({ line, key: day + idKey(String(index)) }))
  );
  const { rows, paging } = pageOf(keyed, pager, { key: (row) => row.key });
  return {
    opening: formatMoney(lines.findLast(({ day }) => day < since)?.balance ?? 0),
    closing: formatMoney(lines.at(-1)?.balance ?? 0),
    items: rows.map(({ line }) => showLine(line)),
    ...paging,
  };
}

/** The latest lines, after one that carries the balance of all before them. */
export function showStatement(lines: readonly StatementLine[], limit: number): JsonObject[] {
  const last = lines.at(-limit - 1);
  const carried = last && { date: last.day, type: "carried", balance: formatMoney(last.balance) };
  const shown = lines.slice(-limit).map(showLine);
  return carried ? [carried, ...shown] : shown;
}
