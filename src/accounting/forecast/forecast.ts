import { addDays, addMonths, type Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { readBalance } from "../../sevdesk/resources.ts";
import type { BankAccount } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { ownTransferTest } from "../banking/own_transfers.ts";
import { readBankAccounts, readTransactions } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { readDocuments } from "../documents/read.ts";
import { finalInvoiceWarnings } from "../ledger/caveats.ts";
import { readHistory } from "../ledger/history.ts";
import type { Settlement } from "../ledger/settlements.ts";
import { readMatches } from "../matching/read.ts";
import { readOpenDocuments } from "../open_items/documents.ts";
import { periodsDue } from "../vat/deadlines.ts";
import { recurringDebits, withoutDocuments } from "./bank_debits.ts";
import { afterMatches, type DelayOf, openFlow, paymentDelays, templateFlows } from "./documents.ts";
import type { Flow } from "./flow.ts";
import { isVatPayment, readVatFlows, vatAssumptions } from "./vat.ts";

export interface Balance {
  account: BankAccount;
  /** In the account's currency: what the bank reports or, failing that, `summed`. */
  amount: Cents;
  /** The sum of the lines that sevDesk knows, which lacks whatever came before their import. */
  summed: Cents;
}

interface Forecast {
  balances: Balance[];
  /** Up to the last day asked for. */
  flows: Flow[];
  warnings: string[];
}

/** Enough for three debits of a quarterly series. */
const BANK_MONTHS = 10;
const DELAY_MONTHS = 12;
const STALE_DAYS = 14;

async function readBalances(books: Books): Promise<Balance[]> {
  const active = (await readBankAccounts(books)).filter(({ archived }) => !archived);
  return await Promise.all(active.map(async (account) => {
    const summed = await readBalance(books.api, account.id, books.today);
    return { account, amount: account.reportedBalance || summed, summed };
  }));
}

async function readTemplates(books: Books): Promise<Document[]> {
  const lists = await Promise.all(
    (["invoice", "voucher"] as const).map((kind) =>
      readDocuments(books, kind, { type: "template" })
    ),
  );
  return lists.flat().filter(({ status }) => status !== "ended" && status !== "draft");
}

/** The history behind the next VAT return also shows how late each customer pays. */
async function readSettlements(books: Books, until: Day): Promise<Settlement[]> {
  const { tax, today } = books;
  const [due] = periodsDue(tax, today, until);
  return (await readHistory(books, due?.period ?? { from: today, to: today })).settlements;
}

function delaysIn(settlements: readonly Settlement[], today: Day): DelayOf {
  const from = addMonths(today, -DELAY_MONTHS);
  return paymentDelays(
    settlements.filter(({ document: { kind, status, date } }) =>
      kind === "invoice" && status === "paid" && date >= from
    )
      // The log is read anew each time, while a kept header may have missed a second booking.
      .map(({ document, payments }) => (
        { ...document, payDate: document.payDate && (payments.at(-1)?.day ?? document.payDate) }
      )),
  );
}

export async function readForecast(books: Books, until: Day): Promise<Forecast> {
  const { today } = books;
  // The VAT takes several rounds, so its reads go first.
  const settling = readSettlements(books, until);
  const recent = readTransactions(books, {
    period: { from: addMonths(today, -BANK_MONTHS), to: today },
  });
  const [balances, vat, open, matches, templates, settlements, lines] = await Promise.all([
    readBalances(books),
    readVatFlows(books, until, recent),
    readOpenDocuments(books),
    readMatches(books),
    readTemplates(books),
    settling,
    recent,
  ]);
  const delayOf = delaysIn(settlements, today);
  // A month more, so that a debit in the last days still meets its document.
  const generated = templates.map((row) => templateFlows(row, delayOf, today, addMonths(until, 1)));
  const documented = [
    ...afterMatches(open, matches).map((item) => openFlow(item, delayOf, today)),
    ...generated.flatMap((flows) => flows ?? []),
  ];
  const accounts = balances.map(({ account }) => account);
  const euro = new Set(accounts.filter(({ currency }) => currency === "EUR").map(({ id }) => id));
  const isTransfer = ownTransferTest(lines, accounts);
  const history = lines.filter((line) =>
    euro.has(line.bankAccountId ?? "") && !isVatPayment(line) && !isTransfer(line)
  );
  const debits = withoutDocuments(recurringDebits(history, today, until), documented);
  const unclear = generated.filter((flows) => !flows).length;
  const stale = lines.length > 0 &&
    lines.every(({ date }) => (date ?? "") < addDays(today, -STALE_DAYS));
  return {
    balances,
    flows: [...documented, ...debits, ...vat].filter(({ date }) => date <= until),
    warnings: [
      ...vatAssumptions(books.tax),
      ...unclear > 0
        ? [`Templates left out because their schedule is unreadable: ${unclear}.`]
        : [],
      ...finalInvoiceWarnings(open.map(({ document }) => document)),
      ...euro.size < accounts.length ? ["Accounts in other currencies are not in the totals."] : [],
      ...stale
        ? [`sevDesk has no bank line of the last ${STALE_DAYS} days; the balance may be old.`]
        : [],
      ...balances.some(({ amount, summed }) => amount !== summed)
        ? ["The bank reports another balance than sevDesk's lines add up to; the bank's is used."]
        : [],
    ],
  };
}
