/** The meaning of columns that have no names, where their content leaves no doubt. */
import { splitAmount } from "../amounts.ts";
import { splitDate } from "../dates.ts";
import { accountField } from "../fields.ts";
import type { Columns } from "./columns.ts";
import type { Row } from "./rows.ts";

/** A bare number is too weak a sign of a date. */
function isDate(cell: string): boolean {
  return /\D/.test(cell) && splitDate(cell) !== undefined;
}

/** A long run of digits is an account or a reference. */
function isAmount(cell: string): boolean {
  return !/^\d{7,}$/.test(cell) && splitAmount(cell) !== undefined;
}

export function looksLikeEntry({ cells }: Row): boolean {
  return cells.some(isDate) && cells.some(isAmount);
}

function moneyColumns(rows: readonly Row[], numeric: readonly number[]): Columns | undefined {
  if (numeric.length === 1) return { amount: [...numeric] };
  const holdsDebits = (index: number): boolean =>
    rows.some(({ cells }) => splitAmount(cells[index] ?? "")?.isDebit);
  const [debit, credit] = [numeric.filter(holdsDebits), numeric.filter((at) => !holdsDebits(at))];
  const eitherOr = rows.every(({ cells }) => numeric.some((index) => !cells[index]));
  return debit.length === 1 && credit.length === 1 && eitherOr ? { debit, credit } : undefined;
}

export function guessColumns(rows: readonly Row[]): Columns | undefined {
  const entries = rows.filter(looksLikeEntry);
  const values = (entries[0]?.cells ?? [])
    .map((_, index) => entries.map(({ cells }) => cells[index] ?? "").filter(Boolean));
  const mostly = (test: (cell: string) => unknown): number[] =>
    values.flatMap((cells, index) => cells.filter(test).length > cells.length / 2 ? [index] : []);
  const [dates, numeric] = [mostly(isDate), mostly(isAmount)];
  const accounts = mostly(accountField).filter((index) => !numeric.includes(index));
  const money = moneyColumns(entries, numeric);
  if (!money || dates.length === 0 || dates.length > 2) return undefined;
  const own = accounts.filter((index) =>
    values[index]?.length === entries.length && new Set(values[index].map(accountField)).size === 1
  );
  const currency = mostly((cell) => /^[A-Z]{3}$/.test(cell) && splitAmount(`1 ${cell}`));
  return {
    ...money,
    date: dates,
    valueDate: dates.slice(1),
    currency,
    ownAccount: own,
    iban: accounts.filter((index) => !own.includes(index)),
    purpose: mostly((cell) => /\p{L}{2}/u.test(cell))
      .filter((index) => ![dates, numeric, accounts, currency].flat().includes(index)),
  };
}
