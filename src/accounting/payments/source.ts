/** Finds where the money of a payment moved: on a bank line, or on an account without lines. */
import { orRefusal } from "../problems.ts";
import { UserError } from "../../core/errors.ts";
import type { BankAccount, Payment, Transaction } from "../../sevdesk/wire/banking.ts";
import {
  findBankAccount,
  readBankAccounts,
  readPaymentsOfLines,
  transactionFinder,
} from "../banking.ts";
import type { Books } from "../books.ts";

export interface SourceWish {
  transaction?: string;
  bankAccount?: string;
}

export interface Source {
  account: BankAccount;
  line?: Transaction;
  /** What has been booked from `line` so far. */
  log: Payment[];
}

/** sevDesk writes the line itself on these, and wants an existing one on all others. */
function makesOwnLines({ type }: BankAccount): boolean {
  return type === "cash" || type === "clearing";
}

function refuseWithoutLine(accounts: readonly BankAccount[], cause: string): never {
  const names = accounts.filter((account) => makesOwnLines(account) && !account.archived)
    .map(({ name, id }) => `${name} (id ${id})`);
  const other = names.length > 0 ? `, or as bankAccount one of: ${names.join(", ")}` : "";
  throw new UserError(
    `Cannot book the payment: ${cause}. Pass as transaction the bank line that ` +
      `sevdesk_transaction_match or sevdesk_transaction_list shows${other}.`,
  );
}

function accountOf(
  accounts: readonly BankAccount[],
  named: BankAccount | undefined,
  line: Transaction | undefined,
): BankAccount {
  if (!line) {
    if (!named) refuseWithoutLine(accounts, "it does not say where the money moved");
    if (makesOwnLines(named)) return named;
    refuseWithoutLine(accounts, `payments on "${named.name}" need their bank line`);
  }
  const account = accounts.find(({ id }) => id === line.bankAccountId);
  if (account && (!named || named.id === account.id)) return account;
  throw new UserError(
    `Cannot book transaction ${line.id}: ` +
      (account
        ? `it lies on "${account.name}", not on "${named?.name}". Leave bankAccount out.`
        : "its bank account no longer exists. Choose another line."),
  );
}

function refuseUnusable({ name, archived, currency }: BankAccount): void {
  if (archived) throw new UserError(`Cannot book on "${name}": it is archived. Choose another.`);
  if (currency === "EUR") return;
  throw new UserError(
    `Cannot book on "${name}": it is kept in ${currency}, and sevDesk does not document in which ` +
      "currency it would read the amount. Book this payment in sevDesk itself.",
  );
}

/** The source of each wish, or why it has none. */
export async function findSources(
  books: Books,
  wishes: readonly SourceWish[],
): Promise<(Source | UserError)[]> {
  const findLine = transactionFinder(books, wishes.flatMap((wish) => wish.transaction ?? []));
  const found = await Promise.all(
    wishes.map(({ transaction, bankAccount }) =>
      orRefusal(async () => {
        const [accounts, named, line] = await Promise.all([
          readBankAccounts(books),
          bankAccount ? findBankAccount(books, bankAccount) : undefined,
          transaction ? findLine(transaction) : undefined,
        ]);
        const account = accountOf(accounts, named, line);
        refuseUnusable(account);
        return { account, line };
      })
    ),
  );
  const used = found.flatMap((source) => source instanceof UserError ? [] : source.line ?? [])
    .filter(({ status }) => status !== "open");
  const log = Map.groupBy(await readPaymentsOfLines(books, used), (row) => row.transactionId);
  return found.map((source) =>
    source instanceof UserError ? source : { ...source, log: log.get(source.line?.id ?? "") ?? [] }
  );
}
