/** Reads dates and amounts in the spelling that the file as a whole shows. */
import type { Day } from "../../../core/day.ts";
import type { DecimalMark } from "../../../core/digits.ts";
import type { Cents } from "../../../core/money.ts";
import { truncate } from "../../../core/text.ts";
import { decimalMarkOf, splitAmount, valueOf } from "../amounts.ts";
import { type DateOrder, dateOrdersOf, daysOf, splitDate } from "../dates.ts";
import { faultAt, type Spelling } from "../statement.ts";
import type { Row } from "./rows.ts";

export class Values {
  readonly #orders: DateOrder[];
  readonly #mark: DecimalMark | undefined;
  readonly #given: Spelling;

  constructor(dates: readonly string[], amounts: readonly string[], given: Spelling) {
    const fitting = dateOrdersOf(new Set(dates).values().map((date) => splitDate(date)));
    // Only Americans put the month first, and they write slashes.
    const dashed = fitting.includes("dmy") && dates.every((date) => /^\d+-\d+-\d{4}|^$/.test(date));
    this.#orders = given.dateOrder ? [given.dateOrder] : dashed ? ["dmy"] : fitting;
    this.#mark = decimalMarkOf(new Set(amounts).values().map(splitAmount));
    this.#given = given;
  }

  day({ line }: Row, text: string, inUtc = false): Day {
    const cell = splitDate(text, inUtc);
    const [day, other] = cell ? daysOf(cell, this.#orders) : [];
    if (day && !other) return day;
    const cause = !cell
      ? "is no date. Correct the line."
      : other
      ? `is ambiguous: ${day} or ${other}. Pass dateOrder: dmy for day first, mdy for month first.`
      : this.#given.dateOrder
      ? `does not fit dateOrder ${this.#given.dateOrder}. Pass another.`
      : "cannot be placed, as the file mixes day-first and month-first dates. Correct them.";
    throw faultAt(line, `has the date "${truncate(text, 40)}", which ${cause}`);
  }

  amount({ line }: Row, text: string): Cents {
    const cell = splitAmount(text);
    const { decimalMark } = this.#given;
    const contradicts = cell && decimalMark && !cell.marks.includes(decimalMark);
    const value = cell && !contradicts ? valueOf(cell, decimalMark, this.#mark) : undefined;
    if (typeof value === "number") return value;
    if (!text) throw faultAt(line, "has no amount. Correct or remove the line.");
    const cause = value
      ? "is ambiguous. Pass decimalMark: comma as in 1.234,56, or point as in 1,234.56."
      : contradicts
      ? `does not fit decimalMark ${decimalMark}. Pass the other.`
      : "is no sum of money with at most two decimals. Correct the line.";
    throw faultAt(line, `has the amount "${truncate(text, 40)}", which ${cause}`);
  }
}
