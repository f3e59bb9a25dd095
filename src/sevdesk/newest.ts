/** Reads the top of a dated list without reading all of it. */
import { addDays, type Day } from "../core/day.ts";
import { inPeriod, type Period } from "../core/period.ts";
import { type List, readAll, readPage } from "./lists.ts";
import type { Api } from "./request.ts";

/** Enough to hold the whole list of a small company, which then needs no second round. */
const PROBE_ROWS = 250;
const BEFORE_ANY_ROW: Period = { from: "1971-01-01", to: "1971-01-01" };

interface Newest<T> {
  /** Every row from some day up to `until`. */
  rows: T[];
  /** The number of rows in the whole period. */
  total: number;
}

/**
 * The newest rows of `period` up to the day `until`: more than `wanted` from before that day, or
 * all that are left. Gives `undefined` where only the whole list can tell, as when sevDesk drops
 * the date filter, sends no total, or holds rows without a date.
 */
export async function readNewest<T extends { id: string }>(
  api: Api,
  list: List<T>,
  period: Partial<Period>,
  until: Day | undefined,
  wanted: number,
): Promise<Newest<T> | undefined> {
  const dayOf = list.dayOf ?? (() => null);
  const earlier = until ? { from: period.from, to: addDays(until, -1) } : period;
  const count = async (window: Partial<Period>): Promise<number | null> =>
    (await readPage(api, list, window, 1)).total;
  const [probe, outside, counted] = await Promise.all([
    readPage(api, list, earlier, PROBE_ROWS),
    period.from || until ? count(BEFORE_ANY_ROW) : 0,
    until ? count(period) : undefined,
  ]);
  const total = until ? counted : probe.total;
  if (typeof total !== "number" || outside !== 0) return undefined;
  const whole = new Set(probe.rows.map((row) => row.id)).size === probe.total;
  const days = probe.rows.map(dayOf);
  if (!days.every((day) => inPeriod(day, earlier))) return undefined;
  if (whole && !until) return { rows: probe.rows, total };

  // The list is sorted by something else, so the probe only shows how far back to read.
  const from = days.filter((day) => day !== null).sort().reverse()[wanted];
  const window = { from: from ?? period.from, to: until ?? period.to };
  if (from) return { rows: await readAll(api, list, window), total };
  if (!whole) return undefined;
  const [rows, dated] = await Promise.all([
    readAll(api, list, window),
    period.from ? total : count({ from: BEFORE_ANY_ROW.from }),
  ]);
  return dated === total ? { rows, total } : undefined;
}
