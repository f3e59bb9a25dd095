/** A list in sevDesk's order and by date, so that a request sorts no more than it selects. */
import { bisect } from "../books/books.ts";

export interface Ordering<T> {
  /** Ascending. Without it, rows stay in the order of their ids. */
  sortKey?: (row: T) => number;
  /** The time that `startDate` and `endDate` test; `NaN` for an undated row. */
  moment?: (row: T) => number;
}

function sortedBy<T>(rows: readonly T[], key?: (row: T) => number): readonly T[] {
  if (!key) return rows;
  return rows.map((row) => ({ row, key: key(row) })).sort((a, b) => a.key - b.key)
    .map(({ row }) => row);
}

export class ListIndex<T> {
  readonly rows: readonly T[];
  /** What queries have selected, for a simulator that may keep that. */
  readonly selections = new Map<string, readonly T[]>();
  readonly #ordering: Ordering<T>;
  #sorted?: readonly T[];
  #dated?: readonly T[];

  constructor(rows: readonly T[], ordering: Ordering<T>) {
    this.rows = rows;
    this.#ordering = ordering;
  }

  /** The rows from `start` to `end`, both inclusive and either infinite, that pass `test`. */
  select(start: number, end: number, test?: (row: T) => boolean): readonly T[] {
    const { sortKey, moment } = this.#ordering;
    const passing = (rows: readonly T[]): readonly T[] => test ? rows.filter(test) : rows;
    if (!moment || (start === -Infinity && end === Infinity)) {
      return passing(this.#sorted ??= sortedBy(this.rows, sortKey));
    }
    const dated = this.#dated ??= sortedBy(this.rows.filter((row) => !isNaN(moment(row))), moment);
    const first = bisect(dated, (row) => moment(row) >= start);
    const last = bisect(dated, (row) => moment(row) > end);
    return sortedBy(passing(dated.slice(first, last)), sortKey);
  }
}
