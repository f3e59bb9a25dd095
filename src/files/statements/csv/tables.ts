/** Finds the lists of transactions in a CSV file, below whatever title rows it has. */
import { UserError } from "../../../core/errors.ts";
import { truncate } from "../../../core/text.ts";
import { faultAt } from "../statement.ts";
import { type Columns, readHeader } from "./columns.ts";
import { guessColumns, looksLikeEntry } from "./headerless.ts";
import { cellOf, type Row, SEPARATORS, splitRows } from "./rows.ts";

export interface Table {
  columns: Columns;
  header?: Row;
  /** The title rows, which may name the account and its balance. */
  above: Row[];
  rows: Row[];
}

/** The header is looked for within this many characters. */
const HEAD = 64_000;

/** Transactions are full of digits, and testing each of them as a header would be slow. */
function headerIn({ cells }: Row): Columns | undefined {
  return cells.some((cell) => /^-?\d/.test(cell)) ? undefined : readHeader(cells);
}

/** Rows between the last transaction and a further header are the title of the next list. */
function takeTitle({ rows, columns }: Table): Row[] {
  const last = rows.findLastIndex((row) =>
    /^\d/.test(cellOf(row, columns.date)) && looksLikeEntry(row)
  );
  const isFooter = ({ cells }: Row): boolean => /saldo|kontostand|balance/i.test(cells.join());
  const title = rows.findIndex((row, index) => index > last && !isFooter(row));
  return title < 0 ? [] : rows.splice(title);
}

function namedTables(rows: readonly Row[]): Table[] {
  const tables: Table[] = [];
  const top: Row[] = [];
  for (const row of rows) {
    const [columns, current] = [headerIn(row), tables.at(-1)];
    if (!columns) (current?.rows ?? top).push(row);
    else tables.push({ columns, header: row, above: current ? takeTitle(current) : top, rows: [] });
  }
  return tables;
}

const isNames = ({ cells }: Row): boolean => cells.filter((cell) => /\p{L}/u.test(cell)).length > 2;

/** Only a file without any header: under names that we do not know, a guess could be wrong. */
function unnamedTable(rows: Row[]): Table | undefined {
  const start = rows.findIndex(looksLikeEntry);
  const above = rows.slice(0, start);
  if (start < 0 || above.some((row) => isNames(row) && !row.cells.some((c) => /\d/.test(c)))) {
    return;
  }
  const columns = guessColumns(rows);
  // A damaged first row is still a transaction, and must not pass as a title.
  return columns && { columns, above: [], rows };
}

function noTable(heads: readonly Row[][]): UserError {
  const widest = heads.flatMap((rows) => rows.slice(0, 30)).filter(isNames)
    .sort((a, b) => b.cells.length - a.cells.length)[0];
  const seen = widest ? ` Line ${widest.line} has: ${truncate(widest.cells.join(", "), 300)}.` : "";
  return new UserError(
    "it is no CAMT or MT940 file, and no CSV with columns for the date and the amount." + seen +
      ' If it is a statement, name those columns "Buchungstag" and "Betrag" in a header row.',
  );
}

export function findTables(text: string): Table[] {
  const heads = SEPARATORS.map((separator) => splitRows(text.slice(0, HEAD), separator));
  const named = SEPARATORS.find((_, index) => heads[index]?.some(headerIn));
  const separator = named ?? SEPARATORS.find((_, index) => unnamedTable(heads[index] ?? []));
  const rows = separator ? splitRows(text, separator) : [];
  const runaway = rows.find((row) => row.runaway);
  if (runaway) throw faultAt(runaway.line, "opens a quote that it does not close. Correct it.");
  const tables = named ? namedTables(rows) : [unnamedTable(rows) ?? []].flat();
  if (tables.length === 0) throw noTable(heads);
  return tables;
}
