/** CSV that German Excel opens with a double click: BOM, semicolons, decimal commas. */
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { type Day, germanDay } from "../core/day.ts";
import { type Cents, formatMoney } from "../core/money.ts";
import { decimalComma } from "../core/notation.ts";
import { stripHidden } from "../core/text.ts";

type Unset = null | undefined;

/** A plain string is text, whatever it looks like. */
type Cell = string | number | Unset | { cents: Cents | Unset } | { day: Day | Unset };

/** The columns of a sheet by their headings. */
export type SheetColumns<Row> = Record<string, (row: Row) => Cell>;

export interface Sheet {
  headings: string[];
  rows: Cell[][];
}

export function sheetOf<Row>(rows: readonly Row[], columns: SheetColumns<Row>): Sheet {
  const readers = Object.values(columns);
  return {
    headings: Object.keys(columns),
    rows: rows.map((row) => readers.map((read) => read(row))),
  };
}

const FORMULA_START = /^[=+\-@＝＋－＠]/;

/**
 * On one line, and behind an apostrophe if it could start a formula. A program that splits at
 * commas instead would start a cell inside the text, so those places get one too.
 */
function asText(text: string): string {
  const line = stripHidden(text).replace(/\s+/g, " ").trim().replace(/(?<=,"*)(?=[=+@]|-\D)/g, "'");
  return FORMULA_START.test(line) ? `'${line}` : line;
}

function formatCell(cell: Cell): string {
  if (typeof cell === "string") return asText(cell);
  if (typeof cell === "number") return decimalComma(cell);
  if (!cell) return "";
  if ("day" in cell) return cell.day ? germanDay(cell.day) : "";
  return typeof cell.cents === "number" ? decimalComma(formatMoney(cell.cents)) : "";
}

export function toCsv({ headings, rows }: Sheet): Uint8Array<ArrayBuffer> {
  const cells = [headings, ...rows].map((row) => row.map(formatCell));
  return new TextEncoder().encode(`\ufeff${Papa.unparse(cells, { delimiter: ";" })}\r\n`);
}
