import { byId } from "../../core/collections.ts";
import type { Day } from "../../core/day.ts";
import type { Period } from "../../core/period.ts";
import { codeOf } from "../../sevdesk/kinds.ts";
import { type List, readAll, readOne } from "../../sevdesk/lists.ts";
import { PAGE_SIZE } from "../../sevdesk/offsets.ts";
import { FEW_LOOKUPS, readAhead } from "../../sevdesk/read_ahead.ts";
import { type Query, refFilter } from "../../sevdesk/request.ts";
import { BANK_ACCOUNTS, PAYMENTS, TRANSACTIONS } from "../../sevdesk/resources.ts";
import {
  type BankAccount,
  type Payment,
  type Transaction,
  TRANSACTION_STATUSES,
  transactionSchema,
} from "../../sevdesk/wire/banking.ts";
import { type Books, once } from "../books.ts";
import { bestMatches, onlyMatch, possibleId } from "../resolve.ts";

export function readBankAccounts(books: Books): Promise<BankAccount[]> {
  return once(books, "bank accounts", () => readAll(books.api, BANK_ACCOUNTS));
}

export async function findBankAccount(books: Books, said: string): Promise<BankAccount> {
  const accounts = await readBankAccounts(books);
  const iban = /^[a-z]{2}\d\d[a-z\d ]+$/i.test(said) ? said.replaceAll(" ", "") : said;
  return onlyMatch(bestMatches(accounts, iban, (account) => [account.name, account.iban]), {
    what: "bank account",
    said,
    describe: ({ id, name }) => `${name} (id ${id})`,
    lookup: "sevdesk_reference_lookup (type bank_accounts)",
  });
}

interface TransactionFilter {
  period?: Partial<Period>;
  /** sevDesk takes one status per request, so each is read beside the others. */
  statuses?: readonly Transaction["status"][];
  bankAccountId?: string;
  /** Asks for each line's `bankAccount`, which saves the request for their list. */
  withAccounts?: boolean;
}

export function transactionList(books: Books): List<Transaction> {
  return { ...TRANSACTIONS, onPage: books.progress };
}

/** Bank lines, always live: sevDesk cannot tell which of them have changed. */
export async function readTransactions(
  books: Books,
  { period, statuses, bankAccountId, withAccounts }: TransactionFilter = {},
): Promise<Transaction[]> {
  const lists = await Promise.all((statuses ?? [undefined]).map((status) => {
    const query = {
      embed: withAccounts ? "checkAccount" : undefined,
      status: status && codeOf(TRANSACTION_STATUSES, status),
      ...refFilter("checkAccount", "CheckAccount", bankAccountId),
    };
    return readAll(books.api, { ...transactionList(books), query }, period);
  }));
  return [...byId(lists.flat()).values()].filter((row) =>
    !row.deleted && (!statuses || statuses.includes(row.status)) &&
    (!bankAccountId || row.bankAccountId === bankAccountId)
  );
}

/** Asks sevDesk each time. A deleted line stays readable there, and counts as gone here. */
export async function readTransaction(
  books: Pick<Books, "api">,
  id: string,
): Promise<Transaction | undefined> {
  const row = await readOne(books.api, "CheckAccountTransaction", id, transactionSchema);
  return row?.deleted ? undefined : row;
}

/** Finds the bank lines of `batch` by their ids, by single reads or in the list. */
export function transactionFinder(
  books: Books,
  batch: readonly string[],
): (said: string) => Promise<Transaction> {
  const lookups = (seen: readonly Transaction[]): number =>
    new Set(batch.map(possibleId)).difference(byId(seen)).size;
  let listed: Promise<Map<string, Transaction>> | undefined;
  const read = async (id: string): Promise<Transaction | undefined> => {
    listed ??= readAhead(books.api, transactionList(books), lookups).then(({ rows }) => byId(rows));
    return (await listed).get(id) ?? readTransaction(books, id);
  };
  return async (said) => {
    const id = possibleId(said);
    const row = id ? await once(books, `transaction:${id}`, () => read(id)) : undefined;
    return onlyMatch(row && !row.deleted ? [row] : [], {
      what: "transaction",
      said,
      describe: (found) => `id ${found.id}`,
      lookup: "sevdesk_transaction_list",
    });
  };
}

export function findTransaction(books: Books, said: string): Promise<Transaction> {
  return transactionFinder(books, [said])(said);
}

async function queryPayments(books: Books, query: Query, from?: Day): Promise<Payment[]> {
  const rows = await readAll(
    books.api,
    // It is read beside other long lists, so no request would be free to share it out.
    { ...PAYMENTS, query, firstRows: PAGE_SIZE, onPage: books.progress },
    { from },
  );
  return rows.filter((row) => row.amount !== 0);
}

/**
 * The payment log from about `day` on. Which of a payment's dates sevDesk tests is not known, so
 * callers ask for a margin.
 */
export function readPaymentsFrom(books: Books, day: Day): Promise<Payment[]> {
  return once(books, `payments from:${day}`, () => queryPayments(books, {}, day));
}

/**
 * The payment log, always live, without its zero rows: all of it, or that of one bank line.
 * sevDesk cannot filter it by document.
 */
export function readPayments(books: Books, transactionId?: string): Promise<Payment[]> {
  return once(books, `payments:${transactionId}`, async () => {
    const query = refFilter("checkAccountTransaction", "CheckAccountTransaction", transactionId);
    const rows = await queryPayments(books, query);
    return rows.filter((row) => !transactionId || row.transactionId === transactionId);
  });
}

/** The rows of the payment log that belong to these bank lines. */
export async function readPaymentsOfLines(
  books: Books,
  lines: readonly Transaction[],
): Promise<Payment[]> {
  const ids = new Set(lines.map(({ id }) => id));
  const rows = ids.size > FEW_LOOKUPS
    ? await readPayments(books)
    : (await Promise.all([...ids].map((id) => readPayments(books, id)))).flat();
  return rows.filter((row) => ids.has(row.transactionId ?? ""));
}
