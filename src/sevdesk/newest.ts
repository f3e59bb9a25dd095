/** Reads the top of a dated list without reading all of it. */
import { byId } from "../core/collections.ts";
import { addDays, type Day } from "../core/day.ts";
import { inPeriod, type Period } from "../core/period.ts";
import { fetchPage, type List, readAll, readPage } from "./lists.ts";
import type { Identified, Page } from "./offsets.ts";
import type { Api, Query } from "./request.ts";

/** The rows of a first look: a few more than a tool's longest page. */
const SAMPLE_ROWS = 150;
/**
 * For most companies one of these spans fills a page and fits its rows, which saves a round. The
 * first that does is taken, so only a company that needs a short one waits for its many rows.
 */
const RECENT_SPANS: readonly Span[] = [
  { days: 1, rows: 3 * SAMPLE_ROWS },
  { days: 5, rows: 3 * SAMPLE_ROWS },
  { days: 25, rows: SAMPLE_ROWS },
  { days: 125, rows: SAMPLE_ROWS },
];
/** The same for invoices that have been paid, which takes weeks. */
export const PAID_SPANS: readonly Span[] = [
  { days: 10, rows: 2 * SAMPLE_ROWS },
  { days: 25, rows: 2 * SAMPLE_ROWS },
  { days: 50, rows: 2 * SAMPLE_ROWS },
  { days: 150, rows: SAMPLE_ROWS },
];
const BEFORE_ANY_ROW: Period = { from: "1971-01-01", to: "1971-01-01" };

interface Span {
  days: number;
  rows: number;
}

export interface Top {
  period: Partial<Period>;
  today: Day;
  /** The day on which the page before ended. */
  until?: Day;
  wanted: number;
  spans?: readonly Span[];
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
  spans?: readonly Span[];
  /** Reads the ids in the period that it selects though they are not meant, if they can be told. */
  readExceptions?(): Promise<ReadonlySet<string> | undefined>;
}

function isWhole({ rows, total }: Page<Identified>): boolean {
  return byId(rows).size === total;
}

/** Asks for the rows of the last few days. A span gives none unless one request holds them all. */
function readRecent<T extends Identified>(
  api: Api,
  list: List<T>,
  { period, today, spans = RECENT_SPANS }: Top,
): Promise<T[] | undefined>[] {
  const end = period.to && period.to < today ? period.to : today;
  const windows = spans.map(({ days, rows }) => ({ from: addDays(end, 1 - days), rows }));
  return windows.filter(({ from }) => from > (period.from ?? "")).map(async ({ from, rows }) => {
    const window = { from, to: period.to };
    const { total, parse } = await fetchPage(api, list, window, rows);
    if (total === null || total > rows) return undefined;
    const page = parse();
    const inside = page.rows.every((row) => inPeriod(list.dayOf?.(row) ?? null, window));
    return inside && isWhole(page) ? page.rows : undefined;
  });
}

/** The first of `spans` to arrive that `suffices`. One that fails is not needed for the answer. */
function firstOf<T>(
  spans: readonly Promise<T[] | undefined>[],
  suffices: (rows: T[]) => boolean,
): Promise<T[] | undefined> {
  const tried = spans.map(async (span) => {
    const rows = await span;
    return rows && suffices(rows) ? rows : Promise.reject();
  });
  return Promise.any(tried).catch(() => undefined);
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
  const looking = Promise.all([
    readPage(api, list, earlier, SAMPLE_ROWS),
    period.from || until ? count(BEFORE_ANY_ROW) : 0,
    until ? count(period) : undefined,
    excepted ?? new Set<string>(),
  ]);
  const recents = until || wanted > SAMPLE_ROWS / 4 ? [] : readRecent(api, list, top);
  void Promise.allSettled(recents);
  const [probe, outside, counted, exceptions] = await looking;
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
  const recent = await firstOf(recents, (rows) => meant(rows).length > wanted);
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
  { query, fits, spans, readExceptions }: Selection<T>,
  top: Top,
): Promise<Newest<T> | undefined> {
  const [newest, all] = await Promise.all([
    readNewest(
      api,
      { ...list, query: { ...list.query, ...query } },
      { ...top, spans },
      readExceptions?.(),
    ),
    readPage(api, list, top.period, 1),
  ]);
  const holds = newest && newest.selected < (all.total ?? 0) && newest.rows.length > 0;
  return holds && newest.rows.every(fits) ? newest : undefined;
}
