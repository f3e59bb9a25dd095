import * as z from "zod";
import { findParty } from "../../accounting/contacts/party.ts";
import { type Dimension, DIMENSIONS, LEDGER_SIDES } from "../../accounting/ledger/dimensions.ts";
import { calendarKey } from "../../accounting/ledger/grouping.ts";
import { type Group, readLedger, sumGroups } from "../../accounting/ledger/summary.ts";
import { unlessEmpty } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { formatMoney, formatSums } from "../../core/money.ts";
import { calendarPeriod, formatPeriod } from "../../core/period.ts";
import { period, record } from "../fields.ts";
import { readTool } from "../tool.ts";
import { LEDGER_CHART } from "./charts.ts";
import { foldRest, restKey, shortName } from "./folding.ts";

/** Whoever names a long period wants its months, so the ten years that books are kept come whole. */
const DEFAULT_GROUPS = { calendar: 120, other: 20 };

const BASES = {
  revenue: "Invoices, their cancellations and revenue vouchers, less credit notes",
  expenses: "Expense vouchers and commission credit notes",
};

/** Folds the smallest groups into one, or the earliest. */
function foldGroups(groups: Group[], groupBy: Dimension, limit?: number): Group[] {
  const merge = (rest: Group[]): Group => ({ key: restKey(rest), ...sumGroups(rest) });
  return calendarKey(groupBy)
    ? foldRest(groups.toReversed(), limit ?? DEFAULT_GROUPS.calendar, merge).reverse()
    : foldRest(groups, limit ?? DEFAULT_GROUPS.other, merge);
}

export const tool = readTool({
  name: "sevdesk_ledger_summarize",
  title: "Revenue and expenses",
  toolset: "reports",
  description: "Sums revenue (sales, turnover, income, how much we earn, earned or made) or " +
    "expenses (costs, spend, spent, spending) per month, quarter, year, customer, supplier, " +
    "category or product, by document date: total, breakdown, trend, top or best customers, " +
    "biggest costs, a comparison. Default: the current year. For profit on payments use " +
    "sevdesk_profit_summarize. Deutsch: Umsatz, Jahresumsatz, Monatsumsatz, Erlöse, Einnahmen, " +
    "Ausgaben, Betriebsausgaben, Kosten, verdient, eingenommen, ausgegeben, verkauft, insgesamt, " +
    "pro Monat, Quartal, Jahr, Vorjahr, Vergleich, beste, größte, größten Kunden, Auswertung.",
  input: z.object({
    side: z.enum(LEDGER_SIDES).default("revenue"),
    period: period.optional(),
    groupBy: z.enum(DIMENSIONS).default("month"),
    contact: record.optional(),
    compare: z.boolean().optional().describe("With the period before"),
    limit: z.int().min(1).max(300).optional().describe("Groups"),
  }),
  chart: LEDGER_CHART,
  async run({ limit, contact, ...args }, call) {
    const party = contact ? await findParty(call, contact) : undefined;
    const query = { ...args, party, period: args.period ?? calendarPeriod(call.today, 12) };
    const { groups, documents, previousPeriod, warnings } = await readLedger(call, query);
    if (party && !party.contact && documents === 0) {
      throw new UserError(
        `No contact, and no document of the period, is named "${contact}". ` +
          "Look with sevdesk_contact_list, or pass groupBy contact instead.",
      );
    }
    const shown = foldGroups(groups, query.groupBy, limit);
    const totals = sumGroups(groups);
    return {
      side: query.side,
      period: formatPeriod(query.period),
      contact: party?.contact?.name ?? contact,
      basis: `${BASES[query.side]}, by document date, in EUR after discounts, paid or not.`,
      documents,
      totals: formatSums(totals.sums),
      previous: previousPeriod &&
        { period: formatPeriod(previousPeriod), ...formatSums(totals.previous) },
      groups: shown.map(({ key, id, sums, previous }) => ({
        key: shortName(key),
        id,
        ...formatSums(sums),
        previousNet: previousPeriod && formatMoney(previous.net),
      })),
      warnings: unlessEmpty(warnings),
    };
  },
});
