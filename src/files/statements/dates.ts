/** Dates as banks and spreadsheets write them. */
import { addDays, calendarDay, type Day, dayAt, HOUR_MS, monthNamed } from "../../core/day.ts";
import { fold } from "../../core/text.ts";
import type { Spelling } from "./statement.ts";

export type DateOrder = NonNullable<Spelling["dateOrder"]>;

/** A day, or the day under each order of its parts that the calendar allows. */
type DateCell = Day | Partial<Record<DateOrder, Day>>;

/** A time of day, or the mark that one bank puts on lines not yet seen. */
const TAIL = /(?:(?:,? |T)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?(?:[AP]M|Uhr|CES?T|UTC))?| neu)$/i;
const CLOCK = /[ T](\d\d?):\d\d[\d:.,]*( ?UTC)?$/i;
const INSTANT = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d[\d:.]* ?(Z|UTC|[+-]\d\d:?\d\d)$/i;
const SPREADSHEET_EPOCH = "1899-12-30";
const MAX_CELL = 40;

export function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length === 2 ? year + (year < 80 ? 2000 : 1900) : year;
}

function dayOf(year = "", month: string | number = "", day = ""): Day | undefined {
  return /^(\d\d){1,2}$/.test(year) && day.length <= 2
    ? calendarDay(fullYear(year), Number(month), Number(day))
    : undefined;
}

function readNamedMonth(text: string): Day | undefined {
  const [name = "", ...others] = fold(text).match(/[a-z]+/g) ?? [];
  const [day, year, ...more] = text.match(/\d+/g) ?? [];
  const month = monthNamed(name.slice(0, 3));
  return month && others.length + more.length === 0 ? dayOf(year, month, day) : undefined;
}

function readOrders(first: string, mark: string, second: string, third: string): DateCell {
  const orders = {
    dmy: dayOf(third, second, first),
    mdy: dayOf(third, first, second),
    ymd: mark === "-" ? dayOf(first, second, third) : undefined,
  };
  return Object.fromEntries(Object.entries(orders).filter(([, day]) => day));
}

function readDate(text: string): DateCell | undefined {
  if (/^[2-6]\d{4}$/.test(text)) return addDays(SPREADSHEET_EPOCH, Number(text));
  if (/^\d{8}$/.test(text)) return dayOf(text.slice(0, 4), text.slice(4, 6), text.slice(6));
  const [, first, mark, second, third] = /^(\d+)([./-]) ?(\d\d?)\2 ?(\d+)$/.exec(text) ?? [];
  if (!first || !mark || !second || !third) return readNamedMonth(text);
  if (first.length === 4) return dayOf(first, second, third);
  if (mark === ".") return dayOf(third, second, first);
  const orders = readOrders(first, mark, second, third);
  return Object.keys(orders).length > 0 ? orders : undefined;
}

/** A time in UTC, as the cell or its heading says, gives the day that it was in Berlin. */
export function splitDate(cell: string, inUtc = false): DateCell | undefined {
  if (cell.length > MAX_CELL) return;
  const whole = cell.normalize("NFKC");
  const instant = INSTANT.exec(whole);
  if (instant) {
    const time = Date.parse(whole);
    return readDate(instant[1] ?? "") && !Number.isNaN(time) ? dayAt(time) : undefined;
  }
  const date = readDate(whole.replace(TAIL, ""));
  const [, hour, zone] = CLOCK.exec(whole) ?? [];
  if (!date || !hour || !(inUtc || zone)) return date;
  const inBerlin = (day: Day): Day => dayAt(Date.parse(day) + Number(hour) * HOUR_MS);
  return typeof date === "string"
    ? inBerlin(date)
    : Object.fromEntries(Object.entries(date).map(([order, day]) => [order, inBerlin(day)]));
}

/** The orders that fit every date of a file. */
export function dateOrdersOf(cells: Iterable<DateCell | undefined>): DateOrder[] {
  let orders: DateOrder[] = ["dmy", "mdy", "ymd"];
  for (const cell of cells) {
    if (typeof cell === "object") orders = orders.filter((order) => cell[order]);
  }
  return orders;
}

/** The different days that a cell can mean in a file of these orders. */
export function daysOf(cell: DateCell, orders: readonly DateOrder[]): Day[] {
  if (typeof cell === "string") return [cell];
  return [...new Set(orders.flatMap((order) => cell[order] ?? []))];
}
