/**
 * Reads whole lists. sevDesk sorts each list on one key and lets ties fall differently on every
 * page, so offsets can lose rows. They count only where sevDesk's total proves them complete;
 * otherwise a dated list is cut into windows that fit one page each.
 */
import type * as z from "zod";
import { byId } from "../core/collections.ts";
import { addDays, type Day, daysBetween, unixAt } from "../core/day.ts";
import { UserError } from "../core/errors.ts";
import { sumOf } from "../core/money.ts";
import { inPeriod, type Period } from "../core/period.ts";
import { unlessNotFound } from "./errors.ts";
import {
  beginRest,
  type Begun,
  cutAt,
  DEFAULT_PAGE_SIZE,
  type Harvest,
  type Identified,
  type Page,
  PAGE_SIZE,
  type PageReader,
  readBackwards,
  readPasses,
} from "./offsets.ts";
import { MAX_IN_FLIGHT } from "./pacer.ts";
import type { Api, Query } from "./request.ts";
import { apportion } from "./sharing.ts";
import { parseRows, parseWire } from "./wire/values.ts";

/** Far above the books of sevDesk's customers, and within memory and the time of one call. */
export const MAX_ROWS = 250_000;
/** Windows are aimed below a full page, since rows are not spread evenly. */
const WINDOW_ROWS = 900;
const LAST_ROWS = 100;
/** Beyond this, offsets cost a database more than windows do, and a failed attempt too much. */
const OFFSET_ROWS = 12 * PAGE_SIZE;
/** A longer first page would take more time than a second round that shares out the rest. */
const FIRST_ROWS = 300;

export interface List<T extends Identified> {
  path: string;
  query?: Query;
  schema: z.ZodType<T>;
  /** The day that `startDate` and `endDate` test, if the list has these filters. */
  dayOf?: (row: T) => Day | null;
  /** What the list is sorted by, where many rows can share it. */
  sortKey?: (row: T) => unknown;
  /** The size of its first page: short tells sooner how to share out the rest, long saves requests. */
  firstRows?: number;
  /**
   * Counts it beside its first page. That answer comes sooner, and the rest is then cut into so many
   * pages, or more if it overfills them. Not for a list with a `sortKey`, whose ties set the overlap.
   */
  slotsAhead?: number;
  /** Told how many rows each page brought. */
  onPage?: (rows: number) => void;
}

/** A page whose rows are yet to be read, for a caller that may have no use for them. */
export async function fetchPage<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period> = {},
  limit = PAGE_SIZE,
  offset = 0,
): Promise<{ total: number | null; parse(): Page<T> }> {
  const { objects, total } = await api.get(list.path, {
    ...list.query,
    startDate: window.from && unixAt(window.from, "00:00:00"),
    endDate: window.to && unixAt(window.to, "23:59:59"),
    limit,
    offset: offset || undefined,
    countAll: true,
  });
  if (!Array.isArray(objects)) {
    throw new UserError(`sevDesk's answer from ${list.path} is not a list. Try again later.`);
  }
  list.onPage?.(objects.length);
  return { total, parse: () => ({ rows: parseRows(list.schema, objects, list.path), total }) };
}

export async function readPage<T extends Identified>(
  ...request: Parameters<typeof fetchPage<T>>
): Promise<Page<T>> {
  return (await fetchPage(...request)).parse();
}

function distinct<T extends Identified>(rows: T[]): T[] {
  return [...byId(rows).values()];
}

function refuseOversize(list: { path: string }, rows: number): void {
  if (rows <= MAX_ROWS) return;
  throw new UserError(
    `Cannot read ${list.path}: it has ${rows} rows here, and the limit is ${MAX_ROWS}. ` +
      "Ask for a shorter period, or for one contact.",
  );
}

function readerOf<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  total: number | null,
): PageReader<T> {
  const read = (limit: number, offset: number): Promise<Page<T>> => {
    refuseOversize(list, total ?? offset);
    return readPage(api, list, window, limit, offset);
  };
  read.pagesFor = async (rows: number): Promise<number> =>
    await api.pagesFor?.(rows) ?? apportion([rows], MAX_IN_FLIGHT)[0] ?? 1;
  return read;
}

/**
 * Counts the list and, if it is one to be read by offset, asks for all after its first rows. The
 * function that it gives ends this, and tells what has been begun: nobody waits for the count.
 */
function countAhead<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
): () => Begun<T> | undefined {
  const { firstRows = FIRST_ROWS, slotsAhead } = list;
  let rest: Begun<T> | undefined;
  let isLate = false;
  const count = async (slots: number): Promise<void> => {
    const { total } = await fetchPage(api, { ...list, onPage: undefined }, window, 1);
    if (isLate || total === null || total <= firstRows || total > OFFSET_ROWS) return;
    rest = beginRest(readerOf(api, list, window, total), total, firstRows, slots);
    await rest.pages;
  };
  // A page that failed shows to whoever goes on with it.
  if (slotsAhead) count(slotsAhead).catch(() => {});
  return () => {
    isLate = true;
    return rest;
  };
}

/** The page that tells how to read the rest. */
export async function openList<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period> = {},
): Promise<Page<T>> {
  const { firstRows = FIRST_ROWS } = list;
  const reading = readPage(api, list, window, firstRows);
  const begunSoFar = countAhead(api, list, window);
  const first = { ...await reading, rest: begunSoFar() };
  // Without a total, only a full page shows whether the list must be cut up.
  const tells = first.total !== null || first.rows.length !== firstRows || firstRows === PAGE_SIZE;
  return tells ? first : readPage(api, list, window);
}

/**
 * Reads on from `first` by offset, for as long as the caller asks for another pass. With `last`, it
 * begins with about that many rows from the end.
 */
export async function* passesOver<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  first: Page<T>,
  last?: number,
): AsyncGenerator<Harvest<T>> {
  const read = readerOf(api, list, window, first.total);
  if (last && (yield* readBackwards(read, first, last))) return;
  const runs = list.sortKey ? [...Map.groupBy(first.rows, list.sortKey).values()] : [];
  yield* readPasses(read, first, runs.map(({ length }) => length));
}

async function readByOffset<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  first: Page<T>,
): Promise<T[]> {
  let problem = "";
  for await (const { rows, total } of passesOver(api, list, window, first)) {
    if (rows.size === total) return [...rows.values()];
    problem = `sevDesk counts ${total} rows but delivered ${rows.size} different ones`;
  }
  throw new UserError(
    `Cannot read all of ${list.path}: ${problem}. Try again, or narrow the request.`,
  );
}

/**
 * Cuts `window` into up to `parts` runs of days, each `shrink` times as long as the one before. The
 * cuts lie in `span`; open ends stay open.
 */
export function splitWindow(
  window: Partial<Period>,
  span: Period,
  parts: number,
  shrink = 1,
): Partial<Period>[] {
  const days = daysBetween(span.from, span.to) + 1;
  const count = Math.max(1, Math.min(parts, days));
  const isEven = shrink === 1 || days * shrink ** count < count;
  const cut = (index: number): Day =>
    addDays(span.from, Math.floor(days * cutAt(index, count, isEven ? 1 : shrink) + 1e-9));
  return Array.from({ length: count }, (_, index) => ({
    from: index === 0 ? window.from : cut(index),
    to: index === count - 1 ? window.to : addDays(cut(index + 1), -1),
  }));
}

/** Rows from outside the window mean that sevDesk dropped the date filter. */
function strays<T extends Identified>(
  { dayOf }: List<T>,
  window: Partial<Period>,
  page: Page<T>,
): boolean {
  return page.rows.some((row) => {
    const day = dayOf?.(row);
    return day && !inPeriod(day, window);
  });
}

/**
 * Smaller windows for one that overflowed, judged by the days on its first page and, if they were
 * read, those of its last rows.
 */
function narrow(
  window: Partial<Period>,
  days: (Day | null)[],
  total: number,
  lastDays: (Day | null)[],
): Partial<Period>[] {
  const [seen, oldest] = [days, lastDays].map((some) => some.filter((day) => day !== null).sort());
  const [low, high] = [seen?.[Math.floor(seen.length / 20)], seen?.at(-1)];
  if (!low || !high) return [];
  // The first page holds the newest rows, and shows how densely they lie.
  const guessed = Math.ceil((daysBetween(low, high) + 1) * total / days.length);
  const early = oldest?.[Math.floor(oldest.length / 2)] ?? low;
  const reach = Math.min(7300, early < low ? daysBetween(early, high) : guessed);
  // A start or an end that lies far beyond that would leave most parts empty.
  const { from: start = "" } = window;
  const from = start >= addDays(high, -2 * reach) ? start : addDays(high, -reach);
  const to = window.to && window.to <= high ? window.to : addDays(high, 1);
  return splitWindow(window, { from, to }, Math.ceil(total / WINDOW_ROWS));
}

/** The rows of all `parts`, read side by side, or `undefined` if the date filter does not hold. */
async function readParts<T extends Identified>(
  api: Api,
  list: List<T>,
  parts: readonly Partial<Period>[],
): Promise<T[] | undefined> {
  const firsts = parts.map(async (part) => {
    const page = await readPage(api, list, part);
    return { part, page, holds: !strays(list, part, page) };
  });
  // Each part goes on as soon as its own first page is there.
  const reading = Promise.all(firsts.map(async (first) => {
    const { part, page, holds } = await first;
    return holds ? readRest(api, list, part, page) : [];
  }));
  reading.catch(() => {});
  const opened = await Promise.all(firsts);
  if (!opened.every(({ holds }) => holds)) return undefined;
  refuseOversize(list, sumOf(opened, ({ page }) => page.total ?? 0));
  return distinct((await reading).flat());
}

/** An overflowing window by its parts, or `undefined` if that does not give all its rows. */
async function readNarrowed<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  first: Page<T>,
): Promise<T[] | undefined> {
  const { dayOf } = list;
  const { total } = first;
  // Undated rows, such as fresh voucher drafts, lie in no window. Only a total shows them missing.
  const isBounded = Boolean(window.from ?? window.to);
  const overflows = total === null
    ? isBounded && first.rows.length === PAGE_SIZE
    : total > PAGE_SIZE;
  if (!dayOf || !overflows || strays(list, window, first)) return undefined;
  // A wrong guess at where a long list begins costs more than a look at its end.
  const end = total !== null && total > OFFSET_ROWS && !window.from
    ? (await readPage(api, list, window, LAST_ROWS, total - LAST_ROWS)).rows
    : [];
  const parts = narrow(window, first.rows.map(dayOf), total ?? 2 * PAGE_SIZE, end.map(dayOf));
  const dated = parts.length > 1 ? await readParts(api, list, parts) : undefined;
  if (!dated || total === null || dated.length === total) return dated;
  if (isBounded) return undefined;
  // In a list that is sorted by day, the undated rows stand at one of its ends.
  const last = await readPage(api, list, window, PAGE_SIZE, total - PAGE_SIZE);
  const undated = [...first.rows, ...last.rows].filter((row) => dayOf(row) === null);
  const all = distinct([...dated, ...undated]);
  return all.length === total && last.total === total ? all : undefined;
}

/**
 * A dated list of a few pages, by offset: that keeps its first page and needs no guess at how its
 * rows lie. Gives `undefined` unless the count proves it complete.
 */
async function tryOffsets<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  first: Page<T>,
): Promise<T[] | undefined> {
  const { total } = first;
  if (!list.dayOf || total === null) return;
  if (total <= PAGE_SIZE || total > OFFSET_ROWS) return;
  // The first page itself, the rest, and the mending of cuts.
  let passes = 3;
  for await (const harvest of passesOver(api, list, window, first)) {
    if (harvest.total !== total) return;
    if (harvest.rows.size === total) return [...harvest.rows.values()];
    if (--passes === 0) return;
  }
}

/** Every row that sevDesk counts for `window`, given its first page. No filter is tested again. */
export async function readRest<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  first: Page<T>,
): Promise<T[]> {
  const rows = distinct(first.rows);
  // Without a total, a long page may have been cut off.
  const total = first.total ?? (first.rows.length < DEFAULT_PAGE_SIZE ? first.rows.length : null);
  if (rows.length === total) return rows;
  refuseOversize(list, total ?? 0);
  return await tryOffsets(api, list, window, first) ??
    await readNarrowed(api, list, window, first) ?? readByOffset(api, list, window, first);
}

/**
 * Every row that sevDesk counts for `window`. Where the caller can guess how the rows lie, `parts`
 * cuts the window up from the first request on.
 */
export async function readCounted<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  parts: readonly Partial<Period>[] = [],
): Promise<T[]> {
  const rows = parts.length > 1 ? await readParts(api, list, parts) : undefined;
  if (rows) return rows;
  return readRest(api, list, window, await openList(api, list, window));
}

/**
 * Every row of a list, each once, or an error. sevDesk drops filters that it does not know, so
 * callers test the rows again; only `window` is already checked.
 */
export async function readAll<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period> = {},
  first?: Page<T>,
): Promise<T[]> {
  const { dayOf } = list;
  const rows = await (first ? readRest(api, list, window, first) : readCounted(api, list, window));
  return dayOf ? rows.filter((row) => inPeriod(dayOf(row), window)) : rows;
}

/** One record by id, or `undefined` if sevDesk has none. */
export async function readOne<T>(
  api: Api,
  model: string,
  id: string,
  schema: z.ZodType<T>,
  query?: Query,
): Promise<T | undefined> {
  const objects = (await unlessNotFound(api.get(`/${model}/${id}`, query)))?.objects;
  const row: unknown = Array.isArray(objects) ? objects[0] : objects;
  return row ? parseWire(schema, row, `/${model}`) : undefined;
}

/** An answer that is neither a record nor a paged list. */
export async function readValue<T>(
  api: Api,
  path: string,
  schema: z.ZodType<T>,
  query?: Query,
): Promise<T> {
  return parseWire(schema, (await api.get(path, query)).objects, path);
}
