/** Finds where the money of a payment moved: on a bank line, or on an account without lines. */
import { UserError } from "../../core/errors.ts";
import type { BankAccount, Payment, Transaction } from "../../sevdesk/wire/banking.ts";
import {
  findBankAccount,
  readBankAccounts,
  readPaymentsOfLines,
  transactionFinder,
} from "../banking/read.ts";
import type { Books } from "../books.ts";
import { accepted, mapEach } from "../problems.ts";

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
export function makesOwnLines({ type }: BankAccount): boolean {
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

/** Finds the sources of the wishes of `batch`, reading its lines and their payments together. */
export function sourceFinder(
  books: Books,
  batch: readonly SourceWish[],
): (wish: SourceWish) => Promise<Source> {
  const named = batch.flatMap((wish) => wish.transaction ?? []);
  const findLine = transactionFinder(books, named);
  const readLog = async (): Promise<Payment[]> => {
    const lines = accepted(await mapEach(named, findLine));
    const used = lines.filter((line) => line.status !== "open");
    return readPaymentsOfLines(books, used);
  };
  let payments: Promise<Payment[]> | undefined;
  return async ({ transaction, bankAccount }) => {
    const [accounts, chosen, line, log] = await Promise.all([
      readBankAccounts(books),
      bankAccount ? findBankAccount(books, bankAccount) : undefined,
      transaction ? findLine(transaction) : undefined,
      payments ??= readLog(),
    ]);
    const account = accountOf(accounts, chosen, line);
    refuseUnusable(account);
    return { account, line, log: log.filter((row) => row.transactionId === line?.id) };
  };
}
