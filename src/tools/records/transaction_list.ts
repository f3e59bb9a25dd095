import * as z from "zod";
import {
  findBankAccount,
  readBankAccounts,
  readTransactions,
  transactionList,
} from "../../accounting/banking/read.ts";
import { byId } from "../../core/collections.ts";
import { formatMoney, unlessEuro } from "../../core/money.ts";
import { truncate, wordMatcher } from "../../core/text.ts";
import { DIRECTIONS } from "../../sevdesk/resources.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import { record } from "../fields.ts";
import { pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";
import { amountMatcher, datedFilters, datedPage } from "./dated_list.ts";

/** SEPA allows 140 characters; banks append their own references. */
const PURPOSE_CHARS = 200;

const STATUSES = {
  open: ["open", "partly_booked"],
  partly_booked: ["partly_booked"],
  private: ["private"],
  booked: ["booked", "auto_booked"],
} satisfies Record<string, Transaction["status"][]>;

export const tool = readTool({
  name: "sevdesk_transaction_list",
  title: "List bank transactions",
  toolset: "banking",
  description: "Lists bank transactions (bank lines, account activity), latest first: money that " +
    "came (comes) in or went out, received or debited, by transfer, card payment, deposit or " +
    "withdrawal; transfers, payments, debits. For what they pay use sevdesk_transaction_match. " +
    "Deutsch: Kontoumsätze, Bankumsätze, Umsätze, Kontobewegungen, Transaktionen, Überweisungen, " +
    "Abbuchungen, Lastschrift, Lastschriften, Kartenzahlungen, Geldeingang, Bank, Konto, " +
    "abgebucht, eingegangen, angekommen.",
  input: z.object({
    status: z.enum(["open", "partly_booked", "private", "booked"]).optional(),
    direction: z.enum(["in", "out"]).optional(),
    bankAccount: record.optional(),
    ...datedFilters,
    ...pagingFields,
  }),
  async run(args, call) {
    const { status, direction, bankAccount, period, text } = args;
    const sized = amountMatcher(args);
    const worded = wordMatcher(text ?? "");
    const selection = direction && DIRECTIONS[direction];
    const readFiltered = async (): Promise<Transaction[]> => {
      const bankAccountId = bankAccount && (await findBankAccount(call, bankAccount)).id;
      const statuses = status && STATUSES[status];
      return (await readTransactions(call, { period, statuses, bankAccountId })).filter((row) =>
        sized(row.amount) && (!selection || selection.fits(row)) &&
        (!text || worded(row.name, row.purpose, row.iban))
      );
    };
    const [{ rows, paging }, accounts] = await Promise.all([
      datedPage(call, transactionList(call), args, readFiltered, selection),
      readBankAccounts(call).then(byId),
    ]);
    const items = rows.map((row) => {
      const account = accounts.get(row.bankAccountId ?? "");
      return {
        id: row.id,
        date: row.date,
        bankAccount: account?.name ?? row.bankAccountId,
        name: row.name,
        purpose: row.purpose && truncate(row.purpose, PURPOSE_CHARS),
        amount: formatMoney(row.amount),
        currency: unlessEuro(account?.currency),
        status: row.status,
      };
    });
    return { items, ...paging };
  },
});
