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
  /** What sevDesk counts there, exceptions included. */
  selected: number;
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

/** The rows of the last few days, for each span of which one request holds them all. */
async function readRecent<T extends Identified>(
  api: Api,
  list: List<T>,
  { period, today }: Top,
): Promise<T[][]> {
  const end = period.to && period.to < today ? period.to : today;
  const spans = RECENT_SPANS.map(({ days, rows }) => ({ from: addDays(end, 1 - days), rows }));
  return await Promise.all(
    spans.filter(({ from }) => from > (period.from ?? "")).map(async ({ from, rows }) => {
      const window = { from, to: period.to };
      const page = await readPage(api, list, window, rows);
      const inside = page.rows.every((row) => inPeriod(list.dayOf?.(row) ?? null, window));
      return inside && isWhole(page) ? page.rows : [];
    }),
  );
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
  excepted?: Promise<ReadonlySet<string> | undefined>,
): Promise<Newest<T> | undefined> {
  const { period, until, wanted } = top;
  const dayOf = list.dayOf ?? (() => null);
  const earlier = until ? { from: period.from, to: addDays(until, -1) } : period;
  const count = async (window: Partial<Period>): Promise<number | null> =>
    (await readPage(api, list, window, 1)).total;
  const [probe, outside, counted, recents, exceptions] = await Promise.all([
    readPage(api, list, earlier, SAMPLE_ROWS),
    period.from || until ? count(BEFORE_ANY_ROW) : 0,
    until ? count(period) : undefined,
    until || wanted > SAMPLE_ROWS / 4 ? [] : readRecent(api, list, top),
    excepted ?? new Set<string>(),
  ]);
  const total = until ? counted : probe.total;
  if (typeof total !== "number" || outside !== 0 || !exceptions) return undefined;
  const meant = (rows: T[]): T[] => rows.filter(({ id }) => !exceptions.has(id));
  const newest = (rows: T[]): Newest<T> => ({
    rows: meant(rows),
    total: total - exceptions.size,
    selected: total,
  });
  const whole = isWhole(probe);
  if (!probe.rows.every((row) => inPeriod(dayOf(row), earlier))) return undefined;
  if (whole && !until) return newest(probe.rows);
  const recent = recents.find((rows) => meant(rows).length > wanted);
  if (recent) return newest(recent);

  // The list is sorted by something else, so the probe only shows how far back to read.
  const from = meant(probe.rows).flatMap((row) => dayOf(row) ?? []).sort().reverse()[wanted];
  const window = { from: from ?? period.from, to: until ?? period.to };
  if (from) return newest(await readAll(api, list, window));
  if (!whole) return undefined;
  const [rows, dated] = await Promise.all([
    readAll(api, list, window),
    period.from ? total : count({ from: BEFORE_ANY_ROW.from }),
  ]);
  return dated === total ? newest(rows) : undefined;
}

/** The same of the rows that one filter selects. A smaller count shows that sevDesk applies it. */
export async function readNewestOf<T extends Identified>(
  api: Api,
  list: List<T>,
  { query, fits, readExceptions }: Selection<T>,
  top: Top,
): Promise<Newest<T> | undefined> {
  const [newest, all] = await Promise.all([
    readNewest(api, { ...list, query: { ...list.query, ...query } }, top, readExceptions?.()),
    readPage(api, list, top.period, 1),
  ]);
  const holds = newest && newest.selected < (all.total ?? 0) && newest.rows.length > 0;
  return holds && newest.rows.every(fits) ? newest : undefined;
}
