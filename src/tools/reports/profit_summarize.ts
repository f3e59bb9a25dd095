import * as z from "zod";
import type { Line, Section } from "../../accounting/profit/lines.ts";
import { type Profit, readProfit } from "../../accounting/profit/profit.ts";
import type { SmallBusinessCheck } from "../../accounting/profit/small_business.ts";
import { unlessEmpty } from "../../core/collections.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, sumOf } from "../../core/money.ts";
import { calendarPeriod, formatPeriod } from "../../core/period.ts";
import { period } from "../fields.ts";
import { readTool } from "../tool.ts";
import { foldRest, restKey, shortName } from "./folding.ts";

/** The rows of the shorter tables, as a share of `limit`. */
const SHARE = {
  income: 0.4,
  expenses: 1,
  assets: 0.2,
  notDeductible: 0.2,
  neutral: 0.2,
  moved: 0.2,
};

function showLines(lines: readonly Line[], section: Section, limit: number): JsonObject[] {
  return foldRest(
    lines.filter((line) => line.section === section),
    Math.ceil(limit * SHARE[section]),
    (rest) => ({ section, key: restKey(rest), amount: sumOf(rest, (line) => line.amount) }),
  ).map(({ key, amount }) => ({ key: shortName(key), amount: formatMoney(amount) }));
}

function showMoved(moved: Profit["moved"], limit: number): JsonObject[] {
  return foldRest(
    moved,
    Math.ceil(limit * SHARE.moved),
    (rest) => ({ number: restKey(rest), effect: sumOf(rest, (row) => row.effect) }),
  ).map(({ number, paidOn, effect }) => ({
    number: shortName(number),
    paidOn,
    effect: formatMoney(effect),
  }));
}

function statusOf({ previousExceeded, crossedOn, endsNextYear }: SmallBusinessCheck): string {
  if (previousExceeded) return "lost since 1 January: the year before was above its limit";
  if (crossedOn) return `lost with the receipt of ${crossedOn}, which is taxable in full`;
  return endsNextYear ? "holds this year, ends next January" : "holds";
}

function showSmallBusiness(check: SmallBusinessCheck): JsonObject {
  return {
    status: statusOf(check),
    received: formatMoney(check.received),
    limit: formatMoney(check.limit),
    headroom: formatMoney(check.headroom),
    limitForNextYear: formatMoney(check.previousLimit),
    headroomForNextYear: formatMoney(check.previousLimit - check.received),
    receivedYearBefore: formatMoney(check.previous),
  };
}

export const tool = readTool({
  name: "sevdesk_profit_summarize",
  title: "Profit (EÜR)",
  toolset: "reports",
  description: "Profit and loss (P&L, income statement, taxable income, bottom line) on " +
    "payments, by account, for the current year by default; for a Kleinunternehmer also the § 19 " +
    "limits (threshold). By document date use sevdesk_ledger_summarize. Deutsch: EÜR, " +
    "Einnahmenüberschussrechnung, Gewinn, Verlust, Überschuss, Ergebnis, GuV, BWA, bleibt übrig, " +
    "Steuererklärung, Einkommensteuer, Kleinunternehmergrenze, Umsatzgrenze.",
  input: z.object({
    period: period.optional(),
    limit: z.int().min(1).max(300).default(25).describe("Accounts"),
  }),
  async run({ limit, ...args }, call) {
    const period = args.period ?? calendarPeriod(call.today, 12);
    const { lines, income, expenses, moved, smallBusiness, toAdd, warnings } = await readProfit(
      call,
      period,
    );
    return {
      period: formatPeriod(period),
      basis: "Payments booked on documents, by day of payment, in EUR; accounts are net of VAT. " +
        "assets, notDeductible and neutral stay out of the profit.",
      totals: {
        income: formatMoney(income),
        expenses: formatMoney(expenses),
        profit: formatMoney(income - expenses),
      },
      income: showLines(lines, "income", limit),
      expenses: showLines(lines, "expenses", limit),
      assets: unlessEmpty(showLines(lines, "assets", limit)),
      notDeductible: unlessEmpty(showLines(lines, "notDeductible", limit)),
      neutral: unlessEmpty(showLines(lines, "neutral", limit)),
      tenDayRule: unlessEmpty(showMoved(moved, limit)),
      smallBusiness: smallBusiness && showSmallBusiness(smallBusiness),
      adviserMustAdd: toAdd,
      warnings: unlessEmpty(warnings),
    };
  },
});
