// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { stripHidden } from "../../../core/text.ts";
import { faultAt } from "../statement.ts";

export interface Row {
  /** Where it starts in the file. */
  line: number;
  cells: string[];
  /** A quote that is never closed has swallowed the lines after it. */
  runaway: boolean;
}

export const SEPARATORS = [";", ",", "\t", "|"];
const MAX_ROWS = 250_000;
const MAX_COLUMNS = 500;

function countBreaks(text: string, from: number, to: number): number {
  let count = 0;
  for (let index = from; index < to; index++) if (text[index] === "\n") count++;
  return count;
}

/** The rows that hold anything, with trimmed cells. */
export function splitRows(raw: string, separator: string): Row[] {
  // A quote opens a cell only directly after the separator.
  const text = stripHidden(raw).replace(new RegExp(`(^|[${separator}]) +"`, "gm"), '$1"');
  const rows: Row[] = [];
  let [line, start] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    step({ data, errors, meta }) {
      const cells = data.slice(0, MAX_COLUMNS).map((cell) => cell.trim());
      const runaway = errors.some(({ code }) => code === "MissingQuotes") ||
        (errors.length > 0 && cells.some((cell) => cell.includes("\n")));
      if (cells.some(Boolean) && rows.push({ line, cells, runaway }) > MAX_ROWS) {
        throw faultAt(line, `is past the limit of ${MAX_ROWS} rows. Download a shorter period.`);
      }
      line += countBreaks(text, start, meta.cursor);
      start = meta.cursor;
    },
  });
  return rows;
}

/** The text of a row in the best of `columns`. */
export function cellOf(row: Row, columns: readonly number[] | undefined): string {
  return row.cells[columns?.[0] ?? -1] ?? "";
}
