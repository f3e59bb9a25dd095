/** Reads the top of a dated list without reading all of it. */
import { byId } from "../core/collections.ts";
import { addDays, type Day } from "../core/day.ts";
import { inPeriod, type Period } from "../core/period.ts";
import { type List, readAll, readPage } from "./lists.ts";
import type { Identified, Page } from "./offsets.ts";
import type { Api, Query } from "./request.ts";

/** The rows of a first look: a few more than a tool's longest page. */
const SAMPLE_ROWS = 150;
/**
 * For most companies one of these spans fills a page and fits its rows, which saves a round. Only
 * a company that needs the shortest has many rows in it.
 */
const RECENT_SPANS = [
  { days: 3, rows: 3 * SAMPLE_ROWS },
  { days: 10, rows: SAMPLE_ROWS },
  { days: 30, rows: SAMPLE_ROWS },
  { days: 120, rows: SAMPLE_ROWS },
];
/** Read beyond a page, to stand in for rows that a filter selects wrongly. */
const SPARE_ROWS = 8;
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
  /** Reads the ids in the period that it selects though they are not meant, if they can be told. */
  readExceptions?(): Promise<ReadonlySet<string> | undefined>;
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
  const spans = RECENT_SPANS.map(({ days, rows }) => ({ from: addDays(end, 1 - days), rows }));
  const found = await Promise.all(
    spans.filter(({ from }) => from > (period.from ?? "")).map(async ({ from, rows }) => {
      const window = { from, to: period.to };
      const page = await readPage(api, list, window, rows);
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
  { query, fits, readExceptions }: Selection<T>,
  top: Top,
): Promise<Newest<T> | undefined> {
  const wanted = top.wanted + (readExceptions ? SPARE_ROWS : 0);
  const [exceptions, newest, all] = await Promise.all([
    readExceptions ? readExceptions() : new Set<string>(),
    readNewest(api, { ...list, query: { ...list.query, ...query } }, { ...top, wanted }),
    readPage(api, list, top.period, 1),
  ]);
  const holds = newest && newest.total < (all.total ?? 0) && newest.rows.length > 0;
  if (!holds || !exceptions || !newest.rows.every(fits)) return undefined;
  const rows = newest.rows.filter(({ id }) => !exceptions.has(id));
  const isEnough = newest.rows.length - rows.length <= SPARE_ROWS ||
    newest.rows.length === newest.total ||
    rows.filter((row) => !top.until || list.dayOf?.(row) !== top.until).length > top.wanted;
  return isEnough ? { rows, total: newest.total - exceptions.size } : undefined;
}
