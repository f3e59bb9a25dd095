import type { Day } from "./day.ts";

/** The row of a table of rates or limits that applies on `day`. Rows ascend by `from`. */
export function inForce<T extends { from: Day }>(table: readonly T[], day: Day): T | undefined {
  return table.findLast((row) => row.from <= day);
}
