/** Reads the top of a dated list without reading all of it. */
import { byId } from "../core/collections.ts";
import { addDays, type Day } from "../core/day.ts";
import { inPeriod, type Period } from "../core/period.ts";
import { type List, readAll, readPage } from "./lists.ts";
import type { Identified, Page } from "./offsets.ts";
import type { Api, Query } from "./request.ts";

/** The rows of a first look: a few more than a tool's longest page. */
const SAMPLE_ROWS = 150;
/** For most companies one of these spans fills a page and fits a sample, which saves a round. */
const RECENT_DAYS = [7, 30, 120];
const BEFORE_ANY_ROW: Period = { from: "1971-01-01", to: "1971-01-01" };

export interface Top {
  period: Partial<Period>;
  today: Day;
  /** The day on which the page before ended. */
  until?: Day;
  wanted: number;
}

interface Newest<T> {
  /** Every row from some day up to `until`. */
  rows: T[];
  /** The number of rows in the whole period. */
  total: number;
}

/** A filter of sevDesk's, and the same test on a row. */
export interface Selection<T> {
  query: Query;
  fits(row: T): boolean;
}

function isWhole({ rows, total }: Page<Identified>): boolean {
  return byId(rows).size === total;
}

/** The rows of the last few days, if one request holds them all and they are enough. */
async function readRecent<T extends Identified>(
  api: Api,
  list: List<T>,
  { period, today, wanted }: Top,
): Promise<T[] | undefined> {
  const end = period.to && period.to < today ? period.to : today;
  const starts = RECENT_DAYS.map((days) => addDays(end, -days));
  const found = await Promise.all(
    starts.filter((from) => from > (period.from ?? "")).map(async (from) => {
      const window = { from, to: period.to };
      const page = await readPage(api, list, window, SAMPLE_ROWS);
      const inside = page.rows.every((row) => inPeriod(list.dayOf?.(row) ?? null, window));
      return inside && isWhole(page) && page.rows.length > wanted ? page.rows : undefined;
    }),
  );
  return found.find(Boolean);
}

/**
 * The newest rows of `period` up to the day `until`: more than `wanted` from before that day, or
 * all that are left. Gives `undefined` where only the whole list can tell, as when sevDesk drops
 * the date filter, sends no total, or holds rows without a date.
 */
export async function readNewest<T extends Identified>(
  api: Api,
  list: List<T>,
  top: Top,
): Promise<Newest<T> | undefined> {
  const { period, until, wanted } = top;
  const dayOf = list.dayOf ?? (() => null);
  const earlier = until ? { from: period.from, to: addDays(until, -1) } : period;
  const count = async (window: Partial<Period>): Promise<number | null> =>
    (await readPage(api, list, window, 1)).total;
  const [probe, outside, counted, recent] = await Promise.all([
    readPage(api, list, earlier, SAMPLE_ROWS),
    period.from || until ? count(BEFORE_ANY_ROW) : 0,
    until ? count(period) : undefined,
    until || wanted > SAMPLE_ROWS / 4 ? undefined : readRecent(api, list, top),
  ]);
  const total = until ? counted : probe.total;
  if (typeof total !== "number" || outside !== 0) return undefined;
  const whole = isWhole(probe);
  const days = probe.rows.map(dayOf);
  if (!days.every((day) => inPeriod(day, earlier))) return undefined;
  if (whole && !until) return { rows: probe.rows, total };
  if (recent) return { rows: recent, total };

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

/** The same of the rows that one filter selects. A smaller count shows that sevDesk applies it. */
export async function readNewestOf<T extends Identified>(
  api: Api,
  list: List<T>,
  { query, fits }: Selection<T>,
  top: Top,
): Promise<Newest<T> | undefined> {
  const [newest, all] = await Promise.all([
    readNewest(api, { ...list, query: { ...list.query, ...query } }, top),
    readPage(api, list, top.period, 1),
  ]);
  const holds = newest && newest.total < (all.total ?? 0) && newest.rows.length > 0;
  return holds && newest.rows.every(fits) ? newest : undefined;
}
