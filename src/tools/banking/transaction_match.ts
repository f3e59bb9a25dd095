import * as z from "zod";
import { findBankAccount } from "../../accounting/banking/read.ts";
import { type DocumentClaim, readMatches } from "../../accounting/matching/read.ts";
import { CONFIDENCES, type Match } from "../../accounting/matching/types.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, unlessEuro } from "../../core/money.ts";
import { inPeriod } from "../../core/period.ts";
import { truncate } from "../../core/text.ts";
import * as fields from "../fields.ts";
import { fittingPage, fittingPagingFields } from "../fitting.ts";
import { NEWEST_FIRST, type Order } from "../paging.ts";
import { readTool } from "../tool.ts";

const LEVELS = [...CONFIDENCES, "none"] as const;

function levelOf(match: Match): typeof LEVELS[number] {
  return match.confidence ?? "none";
}

const SUREST_FIRST: Order<Match> = {
  key: (match) =>
    `${LEVELS.length - LEVELS.indexOf(levelOf(match))}${NEWEST_FIRST.key(match.line.transaction)}`,
  descending: true,
};

function toItem(match: Match<DocumentClaim>): JsonObject {
  const { transaction, left, currency } = match.line;
  return {
    transactionId: transaction.id,
    date: transaction.date,
    amount: formatMoney(transaction.amount),
    left: left === transaction.amount ? undefined : formatMoney(left),
    currency: unlessEuro(currency),
    name: truncate(transaction.name ?? "", 40),
    purpose: match.confidence === "certain" ? undefined : truncate(transaction.purpose ?? "", 80),
    confidence: levelOf(match),
    documents: match.shares.map(({ claim: { document }, amount, difference }) => ({
      kind: document.kind,
      id: document.id,
      number: document.number,
      amount: formatMoney(amount),
      difference,
    })),
    reasons: match.reasons,
  };
}

export const tool = readTool({
  name: "sevdesk_transaction_match",
  title: "Match bank lines to documents",
  toolset: "banking",
  description: "Matches unbooked bank transactions (incoming and outgoing payments, a transfer " +
    "or deposit) to the open invoices, vouchers or credit notes that they belong to, and says " +
    "why, to reconcile the account (reconciliation). Books nothing. For all lines use " +
    "sevdesk_transaction_list. Deutsch: Bankabgleich, Kontoabgleich, Zahlungsabgleich, " +
    "abgleichen (gleich ab), Zahlung, Zahlungen, Zahlungseingänge, Umsätze, Überweisung zuordnen " +
    "(ordne zu), zugeordnet, gehört, gehören, passt, passen.",
  input: z.object({
    period: fields.period.optional(),
    bankAccount: fields.record.optional(),
    confidence: z.enum(LEVELS).optional().describe("none: lines without a candidate"),
    ...fittingPagingFields,
  }),
  async run(args, call) {
    const [matches, account] = await Promise.all([
      readMatches(call),
      args.bankAccount ? findBankAccount(call, args.bankAccount) : undefined,
    ]);
    // Filtered after matching, since a line outside the filter can be the better claimant.
    const wanted = matches.filter(({ line: { transaction } }) =>
      inPeriod(transaction.date, args.period ?? {}) &&
      (!account || transaction.bankAccountId === account.id)
    );
    const byLevel = Map.groupBy(wanted, levelOf);
    const shown = args.confidence
      ? byLevel.get(args.confidence) ?? []
      : wanted.filter((match) => match.confidence);
    return {
      basis: "Unbooked bank lines against all open documents. To book rows, give them to " +
        "sevdesk_payment_book as matches.",
      counts: Object.fromEntries(LEVELS.map((level) => [level, byLevel.get(level)?.length ?? 0])),
      ...fittingPage(call, "matches", args, shown, SUREST_FIRST, toItem),
      warnings: shown.some(({ line }) => line.currency !== "EUR")
        ? ["Lines with a currency can only be booked in sevDesk itself."]
        : undefined,
    };
  },
});
