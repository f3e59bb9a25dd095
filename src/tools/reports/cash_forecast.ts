import * as z from "zod";
import { type Flow, lowestPoint, SOURCES, weeksOf } from "../../accounting/forecast/flow.ts";
import { type Balance, readForecast } from "../../accounting/forecast/forecast.ts";
import { addDays, type Day } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, sumOf, unlessEuro } from "../../core/money.ts";
import { truncate } from "../../core/text.ts";
import { fitting, fittingPage, fittingPagingFields } from "../fitting.ts";
import { idKey, type Order } from "../paging.ts";
import { readTool } from "../tool.ts";
import { FORECAST_CHART } from "./charts.ts";

const CHARS = { accounts: 700, largest: 1300 };

const SOONEST: Order<Flow> = {
  key: ({ date, document, transactionId, note }) =>
    `${date}${document?.kind ?? ""}${idKey(document?.id ?? transactionId ?? "")}${note ?? ""}`,
};

function toItem({ date, source, amount, name, document, transactionId, note }: Flow): JsonObject {
  return {
    date,
    source,
    amount: formatMoney(amount),
    name: truncate(name ?? "", 40),
    kind: document?.kind ?? (transactionId && "transaction"),
    id: document?.id ?? transactionId,
    number: document?.number ? truncate(document.number, 40) : undefined,
    note,
  };
}

function toAccount({ account: { id, name, currency }, amount, summed }: Balance): JsonObject {
  return {
    id,
    name: truncate(name, 40),
    balance: formatMoney(amount),
    sumOfLines: summed === amount ? undefined : formatMoney(summed),
    currency: unlessEuro(currency),
  };
}

function largestFirst(a: { amount: number }, b: { amount: number }): number {
  return Math.abs(b.amount) - Math.abs(a.amount);
}

function overview(balances: Balance[], flows: Flow[], today: Day, weeks: number): JsonObject {
  const opening = sumOf(balances, ({ account, amount }) => account.currency === "EUR" ? amount : 0);
  const counted = flows.filter(({ source }) => source !== "doubtful");
  const lowest = lowestPoint(counted, opening, today);
  const accounts = fitting(balances.toSorted(largestFirst).map(toAccount), CHARS.accounts);
  return {
    balance: formatMoney(opening),
    accounts,
    moreAccounts: balances.length - accounts.length || undefined,
    closing: formatMoney(opening + sumOf(counted, ({ amount }) => amount)),
    lowest: { date: lowest.date, balance: formatMoney(lowest.balance) },
    weeks: weeksOf(counted, opening, today, weeks).map(({ from, inflow, outflow, balance }) => ({
      from,
      in: formatMoney(inflow),
      out: formatMoney(outflow),
      balance: formatMoney(balance),
    })),
    sources: SOURCES.map((source) => {
      const own = flows.filter((flow) => flow.source === source);
      return { source, count: own.length, amount: formatMoney(sumOf(own, ({ amount }) => amount)) };
    }),
    largest: fitting(counted.toSorted(largestFirst).slice(0, 10).map(toItem), CHARS.largest),
  };
}

export const tool = readTool({
  name: "sevdesk_cash_forecast",
  title: "Balances and cash forecast",
  toolset: "reports",
  description: "Bank balance and expected cash flow (cashflow projection, liquidity, runway, " +
    "enough money, what we can afford) for the next or coming weeks, from open items, payment " +
    "habits, recurring documents and debits, and VAT due. For who owes what use " +
    "sevdesk_open_item_list. Deutsch: Kontostand, Kontostände, Guthaben, Liquidität, " +
    "Liquiditätsplanung, Prognose, reicht Geld, nächste, nächsten Wochen, Monate, Engpass, " +
    "knapp, flüssig, leisten.",
  input: z.object({
    weeks: z.int().min(1).max(26).default(8),
    source: z.enum([...SOURCES, "accounts"]).optional().describe("List its rows instead"),
    ...fittingPagingFields,
  }),
  chart: FORECAST_CHART,
  async run(args, call) {
    const until = addDays(call.today, 7 * args.weeks - 1);
    const { balances, flows, warnings } = await readForecast(call, until);
    const { source } = args;
    const body = !source
      ? overview(balances, flows, call.today, args.weeks)
      : source === "accounts"
      ? fittingPage(call, "forecast", args, balances, {
        key: ({ account }) => idKey(account.id),
      }, toAccount)
      : fittingPage(
        call,
        "forecast",
        args,
        flows.filter((flow) => flow.source === source),
        SOONEST,
        toItem,
      );
    return {
      period: `${call.today}..${until}`,
      basis: "An estimate from today's books, without future sales and purchases. Receivables " +
        "over 90 days overdue are `doubtful` and not counted.",
      ...body,
      warnings,
    };
  },
});
