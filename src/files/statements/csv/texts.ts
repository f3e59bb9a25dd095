/** Whose account a row belongs to, who the other party is, and what it was for. */
import type { Cents } from "../../../core/money.ts";
import { accountField, joinTexts, nameField, purposeField } from "../fields.ts";
import type { StatementLine } from "../statement.ts";
import type { Columns } from "./columns.ts";
import { cellOf, type Row } from "./rows.ts";

const IBAN = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2}(?: ?\d{1,4}){1,6}\b/;
const LABELS = /(Auftraggeber|Empfänger|Kto\/IBAN|BLZ\/BIC|Buchungstext): /;

/** The account that the title rows name. */
export function accountAbove(rows: readonly Row[]): string | null {
  const iban = rows.map(({ cells }) => IBAN.exec(cells.join(";"))?.[0]).find(Boolean);
  const labelled = rows.find(({ cells }) => /^konto(nummer|-?nr\.?)?:?$/i.test(cells[0] ?? ""));
  return accountField(iban ?? labelled?.cells[1]?.split("/")[0]);
}

/** "Konto", "Kontonummer" and "IBAN" name one's own account at some banks, the other at most. */
export function settleAccounts(rows: readonly Row[], columns: Columns): Columns {
  const { ownAccount, account, iban = [], name = [], bareNumber = [] } = columns;
  // "Counterparty" is the name, unless another column is.
  const others = iban.filter((index) => index !== name[0]);
  // Beside a column for the other party's IBAN, a further "Kontonummer" is one's own.
  const theirs = others.filter((index, rank) => rank === 0 || !bareNumber.includes(index));
  const settled = { name: name.filter((at) => !others.includes(at)), iban: theirs };
  if (ownAccount) return settled;
  if (account && others.length > 0) return { ...settled, ownAccount: account };
  const index = account?.[0] ?? (others.includes(0) ? 0 : -1);
  const values = rows.map(({ cells }) => cells[index] ?? "");
  const own = values.every((value) => /^\d+$/.test(value)) && index === 0 ||
    values.length > 1 && values.every((value) => value && value === values[0]);
  return own
    ? { ...settled, ownAccount: [index], iban: theirs.filter((at) => at !== index) }
    : { ...settled, iban: account ?? theirs };
}

/** Some banks put everything into one text: `Empfänger: … Kto/IBAN: … Buchungstext: …`. */
function labelledParts(text: string): Map<string, string> {
  const [before, ...parts] = text.split(LABELS);
  const labels = before ? [] : parts.filter((_, index) => index % 2 === 0);
  return new Map(labels.map((label, index) => [label, parts[2 * index + 1] ?? ""]));
}

export function textsOf(
  row: Row,
  columns: Columns,
  amount: Cents,
): Pick<StatementLine, "name" | "iban" | "purpose"> {
  const all = (at: readonly number[] = []): string =>
    joinTexts(...at.toSorted((a, b) => a - b).map((index) => row.cells[index]));
  const { payer, payee, card } = columns;
  // A single column names the other party in both directions, but a card's payer is its holder.
  const party = amount < 0 ? payee ?? (card ? [] : payer) : payer ?? payee;
  const written = all(columns.purpose);
  // Beside a booking text, "Referenz" is the bank's; without one, it is what the payer wrote.
  const text = columns.bookingText
    ? written || all(columns.bookingText)
    : joinTexts(written, all(columns.reference));
  const parts = labelledParts(text);
  return {
    name: nameField(cellOf(row, columns.name)) ?? nameField(all(party)) ??
      nameField(parts.get("Auftraggeber") ?? parts.get("Empfänger")),
    iban: columns.iban?.map((index) => accountField(row.cells[index])).find(Boolean) ??
      accountField(parts.get("Kto/IBAN")),
    purpose: purposeField(parts.get("Buchungstext") ?? (text || cellOf(row, columns.type))),
  };
}
