/** Amounts as banks and spreadsheets write them. */
// @ts-types="@types/big.js"
import Big from "big.js";
import { DECIMAL_MARKS, type DecimalMark, splitDigits } from "../../core/digits.ts";
import type { Cents } from "../../core/money.ts";

const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
const SYMBOLS = new Map([["€", "EUR"], ["EURO", "EUR"], ["$", "USD"], ["£", "GBP"]]);
const DEBIT_MARKS = new Set(["-", "(", "S", "DR"]);
const CREDIT_MARKS = new Set(["+", "H", "CR"]);
const MAX_CELL = 40;
const MAX_CENTS = 1e13;

/** The ISO code of a currency's code or symbol. */
export function readCurrency(text: string): string | undefined {
  const code = text.normalize("NFKC").trim().replace(/\.$/, "").toUpperCase();
  return CURRENCIES.has(code) ? code : SYMBOLS.get(code);
}

/** Unsigned digits as cents. A fraction of a cent is no amount. */
export function readCents(digits: string, mark: DecimalMark): Cents | undefined {
  const parts = splitDigits(digits, mark);
  if (!parts || /[1-9]/.test(parts.fraction.slice(2))) return;
  const cents = Number(parts.whole + parts.fraction.padEnd(2, "0").slice(0, 2));
  return cents < MAX_CENTS ? cents : undefined;
}

export function signed(cents: Cents, isDebit: boolean): Cents {
  return isDebit ? 0 - cents : cents;
}

interface AmountCell {
  digits: string;
  isDebit: boolean;
  currency?: string;
  /** The decimal marks under which the digits are a number. */
  marks: DecimalMark[];
}

function expandExponent(number: string): string {
  const plain = new Big(number.replace(",", ".")).toFixed();
  return number.includes(",") ? plain.replace(".", ",") : plain;
}

/** Takes the sign and the currency off a number, on whichever side they stand. */
export function splitAmount(cell: string): AmountCell | undefined {
  if (cell.length > MAX_CELL) return;
  const text = cell.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'").toUpperCase()
    .replace(/\d+([.,]\d+)?E[+-]\d\d?$/, expandExponent);
  const [, before, digits, after] = /^([^\d.,]*)([\d.,' ]*\d[.,]?)([^\d.,]*)$/.exec(text) ?? [];
  if (!digits) return;
  const words = `${before} ${after}`.match(/[A-Z]+|[^\s')]/g) ?? [];
  const signs = words.filter((word) => DEBIT_MARKS.has(word) || CREDIT_MARKS.has(word));
  const units = words.filter((word) => !signs.includes(word)).map(readCurrency);
  const marks = DECIMAL_MARKS.filter((mark) => splitDigits(digits, mark));
  if (signs.length > 1 || units.length > 1 || units.includes(undefined) || !marks.length) return;
  return { digits, isDebit: DEBIT_MARKS.has(signs[0] ?? ""), currency: units[0], marks };
}

/** The decimal mark of a file: that of all the cells that can be read in one way only. */
export function decimalMarkOf(cells: Iterable<AmountCell | undefined>): DecimalMark | undefined {
  const seen = new Set<DecimalMark | undefined>();
  for (const cell of cells) if (cell?.marks.length === 1) seen.add(cell.marks[0]);
  return seen.size === 1 ? [...seen][0] : undefined;
}

/**
 * `1.234` needs a mark; a cell that can be read in one way only does not. The mark that the file
 * shows settles it only as a thousand, since no bank writes three decimals.
 */
export function valueOf(
  cell: AmountCell,
  given?: DecimalMark,
  shown?: DecimalMark,
): Cents | "ambiguous" | undefined {
  const separator = cell.marks.length > 1 ? /[.,]/.exec(cell.digits)?.[0] : undefined;
  const asThousand = separator === "." ? "comma" : "point";
  const mark = separator ? given ?? (shown === asThousand ? shown : undefined) : cell.marks[0];
  if (!mark) return "ambiguous";
  const cents = readCents(cell.digits, mark);
  return cents === undefined ? undefined : signed(cents, cell.isDebit);
}
