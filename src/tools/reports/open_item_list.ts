import * as z from "zod";
import { early } from "../../accounting/books.ts";
import { findContact } from "../../accounting/contacts/read.ts";
import { ageing } from "../../accounting/open_items/ageing.ts";
import {
  type OpenQuery,
  openWarnings,
  readAccount,
  readOpenItems,
} from "../../accounting/open_items/items.ts";
import { type Hints, readHintLines, seemsPaid } from "../../accounting/open_items/seems_paid.ts";
import { statementOf } from "../../accounting/open_items/statement.ts";
import { unlessEmpty } from "../../core/collections.ts";
import type { Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { formatMoney } from "../../core/money.ts";
import { day, record } from "../fields.ts";
import { openPager, pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";
import { AGEING_CHART } from "./charts.ts";
import {
  contactPage,
  itemPage,
  showBeside,
  showDebtors,
  showStatement,
  showTotals,
  statementPage,
} from "./open_item_views.ts";

/** Rows of the side tables for each item of the page, so that `limit` also lengthens them. */
const SHARE = { contacts: 0.24, beside: 0.12, statement: 0.48 };
const FEWEST_ROWS = 3;
const NO_HINTS: Hints = new Map();

const BASES = {
  receivables: "Invoices, gross less paid, in EUR. Credit notes and revenue vouchers stand beside.",
  payables: "Expense vouchers, gross less paid, in EUR. Commission credit notes stand beside.",
};

const SEEMS_PAID = "seemsPaid: an unbooked bank line fits; see sevdesk_transaction_match first.";

const STATEMENT = "Every document, payment and written-off difference, in EUR. Credit notes are " +
  "netted; amounts are positive where the debt grows.";

const NO_STATEMENT = "Cannot list a statement: since needs a contact, a day up to asOf, and no " +
  "perContact.";

function basisOn(asOf: Day, today: Day): string {
  if (asOf === today) return "";
  return asOf < today
    ? " Rebuilt from the payment log."
    : " asOf is yet to come: this is what is open today, aged to that day.";
}

export const tool = readTool({
  name: "sevdesk_open_item_list",
  title: "Open items",
  toolset: "reports",
  description: "Who owes us money (accounts receivable: outstanding, unpaid, late or overdue " +
    "receivables, debtors) and which bills are due, that we owe and still have to pay (accounts " +
    "payable, payables, creditors), today or on a past day, with ageing (aging) and totals per " +
    "contact; for one contact, an account statement. To look ahead use sevdesk_cash_forecast. " +
    "Deutsch: offene Posten, OPOS, Forderungen, Außenstände, Verbindlichkeiten, Debitoren, " +
    "Kreditoren, wer schuldet, schulde, Schulden, unbezahlt, unbezahlte, Kundenkonto, Saldo, " +
    "Kunden noch nicht bezahlt, offen, offene Rechnungen, überfällig, überfällige, ausstehend, " +
    "zahlen, bezahlen.",
  input: z.object({
    side: z.enum(["receivables", "payables"]).default("receivables"),
    asOf: day.optional(),
    contact: record.optional(),
    since: day.optional().describe("With contact: list the whole statement from this day"),
    perContact: z.boolean().optional().describe("List contacts, not documents"),
    ...pagingFields,
  }),
  chart: AGEING_CHART,
  async run(args, call) {
    const { side, asOf = call.today, limit, cursor, perContact, since } = args;
    const contact = args.contact ? await findContact(call, args.contact) : undefined;
    const query: OpenQuery = { side, asOf, contactId: contact?.id };
    const pager = openPager(call, "open items", args);
    if (since) {
      if (!contact || perContact || since > asOf) throw new UserError(NO_STATEMENT);
      const lines = statementOf(await readAccount(call, query), asOf);
      const head = { side, since, asOf, contact: contact.name, basis: STATEMENT };
      return { ...head, ...statementPage(lines, since, pager) };
    }
    const opening = readOpenItems(call, query);
    const lines = asOf < call.today ? undefined : readHintLines(call);
    const hinting = opening.then((open) => lines ? seemsPaid(call, lines, open) : NO_HINTS);
    early(lines, hinting);
    const [{ items, beside }, account] = await Promise.all([
      opening,
      contact && !cursor ? readAccount(call, query) : undefined,
    ]);
    const rowsOf = (table: keyof typeof SHARE): number =>
      Math.max(FEWEST_ROWS, Math.ceil(limit * SHARE[table]));
    const tables = !cursor && {
      ageing: [...ageing(items, asOf)].map(([days, sum]) => ({ days, open: formatMoney(sum) })),
      contacts: contact || perContact ? undefined : showDebtors(items, asOf, rowsOf("contacts")),
      beside: showBeside(beside, rowsOf("beside")),
      statement: account && showStatement(statementOf(account, asOf), rowsOf("statement")),
    };
    const hints = await hinting;
    return {
      side,
      asOf,
      contact: contact?.name,
      basis: BASES[side] + basisOn(asOf, call.today),
      totals: showTotals(items, asOf, hints),
      ...tables,
      ...perContact ? contactPage(items, asOf, pager) : itemPage(items, asOf, pager, hints),
      warnings: unlessEmpty([...openWarnings(items), ...hints.size > 0 ? [SEEMS_PAID] : []]),
    };
  },
});
