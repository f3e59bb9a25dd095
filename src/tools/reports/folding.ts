/** Keeps reports short at any size, without making a total smaller. */
import { truncate } from "../../core/text.ts";

const NAME_CHARS = 40;

export function shortName(name: string | null): string | null {
  return name && truncate(name, NAME_CHARS);
}

/** At most `limit` rows. If there are more, the last one stands for all the rest. */
export function foldRest<T>(rows: readonly T[], limit: number, merge: (rest: T[]) => T): T[] {
  if (rows.length <= limit) return [...rows];
  return [...rows.slice(0, limit - 1), merge(rows.slice(limit - 1))];
}

/** What names the row that stands for `rest`. */
export function restKey(rest: readonly unknown[]): string {
  return `(${rest.length} more)`;
}
