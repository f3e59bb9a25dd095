import * as z from "zod";
import { findContact } from "../../accounting/contacts.ts";
import { readUnbookedLines } from "../../accounting/matching/read.ts";
import type { OpenDocument } from "../../accounting/open_documents.ts";
import { ageing, byContact, daysOverdue, openSums } from "../../accounting/open_items/ageing.ts";
import {
  type OpenQuery,
  openWarnings,
  readAccount,
  readOpenItems,
} from "../../accounting/open_items/items.ts";
import { seemsPaid } from "../../accounting/open_items/seems_paid.ts";
import { type StatementLine, statementOf } from "../../accounting/open_items/statement.ts";
import type { Day } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, sumOf } from "../../core/money.ts";
import { day, record } from "../fields.ts";
import { idKey, openPager, type Order, pageOf, pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";
import { foldRest, restKey, shortName, unlessEmpty } from "./folding.ts";

/** Rows of the side tables for each item of the page, so that `limit` also lengthens them. */
const SHARE = { contacts: 0.24, beside: 0.12, statement: 0.48 };

const BASES = {
  receivables: "Invoices, gross less paid, in EUR. Credit notes and revenue vouchers stand beside.",
  payables: "Expense vouchers, gross less paid, in EUR. Commission credit notes stand beside.",
};

const SEEMS_PAID = "seemsPaid: an unbooked bank line fits; see sevdesk_transaction_match first.";

const OLDEST_DUE_FIRST: Order<OpenDocument> = {
  key: ({ document }) => `${document.dueDate ?? document.date}${idKey(document.id)}`,
};

function showContacts(items: readonly OpenDocument[], asOf: Day, limit: number): JsonObject[] {
  return foldRest(byContact(items, asOf), limit, (rest) => ({
    key: restKey(rest),
    count: sumOf(rest, (row) => row.count),
    open: sumOf(rest, (row) => row.open),
    overdue: sumOf(rest, (row) => row.overdue),
  })).map(({ key, count, open, overdue }) => (
    { contact: shortName(key), count, open: formatMoney(open), overdue: formatMoney(overdue) }
  ));
}

function showBeside(beside: readonly OpenDocument[], limit: number): JsonObject | undefined {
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

/** The latest lines, after one that carries the balance of all before them. */
function showStatement(lines: readonly StatementLine[], limit: number): JsonObject[] {
  const last = lines.at(-limit - 1);
  const carried = last && { date: last.day, type: "carried", balance: formatMoney(last.balance) };
  const shown = lines.slice(-limit).map(({ day, type, document, amount, balance }) => ({
    date: day,
    type,
    number: shortName(document.number),
    amount: formatMoney(amount),
    balance: formatMoney(balance),
  }));
  return carried ? [carried, ...shown] : shown;
}

export const tool = readTool({
  name: "sevdesk_open_item_list",
  title: "Open items",
  toolset: "reports",
  description: "Who owes what (offene Posten, Forderungen, Verbindlichkeiten), with ageing and " +
    "totals per contact; for one contact, an account statement. To look ahead use " +
    "sevdesk_cash_forecast.",
  input: z.object({
    side: z.enum(["receivables", "payables"]).default("receivables"),
    asOf: day.optional(),
    contact: record.optional(),
    ...pagingFields,
  }),
  async run(args, call) {
    const { side, asOf = call.today, limit } = args;
    const contact = args.contact ? await findContact(call, args.contact) : undefined;
    const query: OpenQuery = { side, asOf, contactId: contact?.id };
    const pager = await openPager(call, "open items", args);
    const [{ items, beside }, lines, account] = await Promise.all([
      readOpenItems(call, query),
      // What is left of a partly booked line would take another round of requests.
      asOf < call.today ? [] : readUnbookedLines(call, ["open"]),
      contact && !args.cursor ? readAccount(call, query) : undefined,
    ]);
    const hints = seemsPaid(lines, [...items, ...beside]);
    const { rows, paging } = pageOf(items, pager, OLDEST_DUE_FIRST);
    const { open, overdue } = openSums(items, asOf);
    const marked = items.filter(({ document }) => hints.get(document)?.settles);
    const rowsOf = (table: keyof typeof SHARE): number => Math.ceil(limit * SHARE[table]);
    const overview = {
      ageing: [...ageing(items, asOf)].map(([days, sum]) => ({ days, open: formatMoney(sum) })),
      contacts: contact ? undefined : showContacts(items, asOf, rowsOf("contacts")),
      beside: showBeside(beside, rowsOf("beside")),
      statement: account && showStatement(statementOf(account, asOf), rowsOf("statement")),
    };
    return {
      side,
      asOf,
      contact: contact?.name,
      basis: BASES[side] + (asOf < call.today ? " Rebuilt from the payment log." : ""),
      totals: {
        open: formatMoney(open),
        overdue: formatMoney(overdue),
        seemsPaid: marked.length ? formatMoney(sumOf(marked, (item) => item.open)) : undefined,
      },
      ...!args.cursor && overview,
      items: rows.map((item) => {
        const { id, number, contactName, dueDate } = item.document;
        const hint = hints.get(item.document);
        return {
          id,
          number: shortName(number),
          contact: contact ? undefined : shortName(contactName),
          dueDate,
          daysOverdue: daysOverdue(item, asOf) || undefined,
          open: formatMoney(item.open),
          seemsPaid: hint && (hint.settles ? "fully" : "partly"),
        };
      }),
      ...paging,
      warnings: unlessEmpty([...openWarnings(items), ...hints.size > 0 ? [SEEMS_PAID] : []]),
    };
  },
});
