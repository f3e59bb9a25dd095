/** Which account a statement goes into, and which of the file's lines belong there. */
import { UserError } from "../../core/errors.ts";
import { sumOf } from "../../core/money.ts";
import { fold, truncate } from "../../core/text.ts";
import type { Section, StatementLine } from "../../files/statements/statement.ts";
import type { BankAccount } from "../../sevdesk/wire/banking.ts";
import { findBankAccount, readBankAccounts } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { orRefusal } from "../problems.ts";
import { ibanIn, isSameAccount } from "./account_numbers.ts";

export interface TargetChoice {
  bankAccount: string;
  createAccount?: boolean;
  /** The account in the file, where it has several or writes it differently. */
  statementAccount?: string;
}

export interface Target {
  /** `null` until the import has created it. */
  id: string | null;
  name: string;
  iban: string | null;
  currency: string;
}

export interface Assignment {
  target: Target;
  lines: StatementLine[];
  otherAccount: number;
  otherCurrency: number;
  /** Further sevDesk accounts with the same IBAN, such as a bank feed. */
  twins: BankAccount[];
}

const CREATE =
  "To create an import account, pass its name as bankAccount with createAccount: true.";
const UNFIT = {
  bank_feed: "it has a bank feed, which would deliver the same lines again",
  clearing: "it is a clearing account",
  cash: "it is a cash register",
};

function refuse({ name }: Target, cause: string): never {
  throw new UserError(`Cannot import into ${name}: ${cause}`);
}

async function findTarget(books: Books, choice: TargetChoice): Promise<Target> {
  const { bankAccount: name, createAccount } = choice;
  const named = (await readBankAccounts(books)).some((known) => fold(known.name) === fold(name));
  // sevDesk offers no way to choose a new account's currency.
  if (createAccount && !named) return { id: null, name, iban: null, currency: "EUR" };
  const account = await orRefusal(() => findBankAccount(books, name));
  if (account instanceof UserError) throw new UserError(`${account.message} ${CREATE}`);
  if (account.type !== "file_import") refuse(account, `${UNFIT[account.type]}. ${CREATE}`);
  if (account.archived) refuse(account, `it is archived. ${CREATE}`);
  return account;
}

/** The accounts of the file that are the target. One without any number fits every target. */
function chooseAccounts(target: Target, inFile: (string | null)[], said?: string): typeof inFile {
  const listed = truncate(inFile.map((account) => account ?? "an unnamed one").join(", "), 500);
  const same = (wanted: string | null): typeof inFile =>
    inFile.filter((account) =>
      isSameAccount(account, wanted) || (wanted && fold(account ?? "") === fold(wanted))
    );
  if (said) {
    if (same(said).length === 0) refuse(target, `the file has no account ${said}, only ${listed}.`);
    return same(said);
  }
  if (same(target.iban).length > 0) return same(target.iban);
  const possible = inFile.filter((account) => isSameAccount(account, target.iban) !== false);
  if (possible.length === 0) {
    refuse(
      target,
      `its IBAN is ${target.iban}, and the file is of another account: ${listed}. Choose that ` +
        `account. ${CREATE} If they are the same, name the file's as statementAccount.`,
    );
  }
  if (inFile.length === 1 || same(inFile[0] ?? null).length === inFile.length) return possible;
  refuse(target, `the file has several accounts: ${listed}. Name one as statementAccount.`);
}

export async function assignLines(
  books: Books,
  sections: readonly Section[],
  choice: TargetChoice,
): Promise<Assignment> {
  const found = await findTarget(books, choice);
  const filled = sections.filter(({ lines }) => lines.length > 0);
  const inFile = [...new Set(filled.map(({ account }) => account))];
  const chosen = inFile.length > 0 ? chooseAccounts(found, inFile, choice.statementAccount) : [];
  const twins = (await readBankAccounts(books)).filter(({ id, iban, archived, currency }) =>
    id !== found.id && !archived && currency === found.currency &&
    chosen.some((account) => isSameAccount(account, iban))
  );
  // An account without an IBAN cannot be checked, but the file may plainly be another one's.
  const owner = twins.find(({ type }) => type === "file_import");
  if (owner && !found.iban) {
    refuse(found, `the file is of the account ${owner.name} (id ${owner.id}). Import it there.`);
  }
  const ours = filled.filter(({ account }) => chosen.includes(account));
  const fits = (currency?: string | null): boolean => !currency || currency === found.currency;
  const lines = ours.filter(({ currency }) => fits(currency))
    .flatMap((section) => section.lines.filter(({ currency }) => fits(currency)));
  if (ours.length > 0 && lines.length === 0) {
    const currencies = new Set(ours.map((part) => part.lines[0]?.currency ?? part.currency));
    refuse(
      found,
      `its currency is ${found.currency}, and the file's is ${[...currencies].join(", ")}. ` +
        "Choose an import account in that currency; it can only be created in sevDesk itself.",
    );
  }
  const count = (parts: readonly Section[]): number => sumOf(parts, (part) => part.lines.length);
  const { id, name, currency } = found;
  const iban = id ? found.iban : chosen.map(ibanIn).find(Boolean) ?? null;
  return {
    target: { id, name, iban, currency },
    lines,
    otherAccount: count(filled) - count(ours),
    otherCurrency: count(ours) - lines.length,
    twins,
  };
}
