/**
 * Reads whole lists. sevDesk sorts each list on one key and lets ties fall differently on every
 * page, so offsets lose rows. Dated lists are therefore cut into windows that fit one page each.
 */
import type * as z from "zod";
import { addDays, type Day, daysBetween, unixAt } from "../core/day.ts";
import { UserError } from "../core/errors.ts";
import { sumOf } from "../core/money.ts";
import { inPeriod, type Period } from "../core/period.ts";
import { isNotFound } from "./errors.ts";
import type { Api, Query } from "./request.ts";
import { parseWire } from "./wire/values.ts";

export const PAGE_SIZE = 1000;
/** Far above the books of sevDesk's customers, and within memory and the time of one call. */
export const MAX_ROWS = 250_000;
/** Windows are aimed below a full page, since rows are not spread evenly. */
const WINDOW_ROWS = 600;
/** Each pass over a list cuts it at other places, so ties that one lost turn up in the next. */
const PASS_SIZES = [PAGE_SIZE, 997, 911, 769, 613];

interface Identified {
  id: string;
}

export interface List<T extends Identified> {
  path: string;
  query?: Query;
  schema: z.ZodType<T>;
  /** The day that `startDate` and `endDate` test, if the list has these filters. */
  dayOf?: (row: T) => Day | null;
  /** Told how many rows each page brought. */
  onPage?: (rows: number) => void;
}

export interface Page<T> {
  rows: T[];
  total: number | null;
}

export async function readPage<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period> = {},
  limit = PAGE_SIZE,
  offset = 0,
): Promise<Page<T>> {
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
  return { rows: objects.map((row) => parseWire(list.schema, row, list.path)), total };
}

function distinct<T extends Identified>(rows: T[]): T[] {
  return [...new Map(rows.map((row) => [row.id, row])).values()];
}

function refuseOversize(list: { path: string }, rows: number): void {
  if (rows <= MAX_ROWS) return;
  throw new UserError(
    `Cannot read ${list.path}: it has ${rows} rows here, and the limit is ${MAX_ROWS}. ` +
      "Ask for a shorter period.",
  );
}

/** One pass by offset. Without a `total`, pages are read in turn until one is not full. */
async function readPass<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  size: number,
  first: Page<T>,
): Promise<Page<T> & { steady: boolean }> {
  const pages = [first];
  if (first.total === null) {
    while (pages.at(-1)?.rows.length === size) {
      refuseOversize(list, pages.length * size);
      pages.push(await readPage(api, list, window, size, pages.length * size));
    }
  } else {
    const more = Array.from({ length: Math.ceil(first.total / size) - 1 }, (_, index) => index + 1);
    pages.push(...await Promise.all(more.map((n) => readPage(api, list, window, size, n * size))));
  }
  const rows = pages.flatMap((page) => page.rows);
  const total = first.total ?? rows.length;
  return { rows, total, steady: pages.every((page) => (page.total ?? total) === total) };
}

async function readByOffset<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period>,
  known: Page<T>,
): Promise<T[]> {
  let rows: T[] = [];
  let total: number | null = null;
  for (const size of PASS_SIZES) {
    const first = size === PAGE_SIZE ? known : await readPage(api, list, window, size);
    const pass = await readPass(api, list, window, size, first);
    // Once the list has changed, rows from before may be gone, and could hide a missed one.
    rows = pass.steady ? distinct(pass.total === total ? [...rows, ...pass.rows] : pass.rows) : [];
    total = pass.total;
    if (pass.steady && rows.length === total) return rows;
  }
  throw new UserError(
    `Cannot read all of ${list.path}: sevDesk counts ${total} rows but delivered ` +
      `${rows.length} different ones. Try again, or narrow the request.`,
  );
}

/** Cuts `window` into up to `parts` runs of days. The cuts lie in `span`; open ends stay open. */
export function splitWindow(
  window: Partial<Period>,
  span: Period,
  parts: number,
): Partial<Period>[] {
  const days = daysBetween(span.from, span.to) + 1;
  const count = Math.max(1, Math.min(parts, days));
  const cut = (index: number): Day => addDays(span.from, Math.floor(days * index / count));
  return Array.from({ length: count }, (_, index) => ({
    from: index === 0 ? window.from : cut(index),
    to: index === count - 1 ? window.to : addDays(cut(index + 1), -1),
  }));
}

/** Smaller windows for one that overflowed, judged by its first page; none if that cannot help. */
function narrow(window: Partial<Period>, days: (Day | null)[], total: number): Partial<Period>[] {
  const seen = days.filter((day) => day !== null).sort();
  const [low, high] = [seen[Math.floor(seen.length / 20)], seen.at(-1)];
  // Rows from outside the window mean that sevDesk dropped the date filter.
  if (!low || !high || !seen.every((day) => inPeriod(day, window))) return [];
  // The first page holds the newest rows, and shows how densely they lie.
  const reach = Math.min(7300, Math.ceil((daysBetween(low, high) + 1) * total / days.length));
  const span = { from: window.from ?? addDays(high, -reach), to: window.to ?? addDays(high, 1) };
  const parts = splitWindow(window, span, Math.ceil(total / WINDOW_ROWS));
  return parts.length > 1 ? parts : [];
}

/**
 * Every row of a list, each once, or an error. sevDesk drops filters that it does not know, so
 * callers test the rows again; only `window` is already checked.
 */
export async function readAll<T extends Identified>(
  api: Api,
  list: List<T>,
  window: Partial<Period> = {},
  firstPage?: Page<T>,
): Promise<T[]> {
  const { dayOf } = list;
  const within = (rows: T[]): T[] =>
    dayOf ? rows.filter((row) => inPeriod(dayOf(row), window)) : rows;
  const page = firstPage ?? await readPage(api, list, window);
  const rows = distinct(page.rows);
  // A few lists ignore `limit` and send everything.
  const whole = page.total === null ? page.rows.length !== PAGE_SIZE : rows.length === page.total;
  if (whole) return within(rows);
  const total = page.total ?? 2 * PAGE_SIZE;
  refuseOversize(list, total);
  const parts = dayOf && total > PAGE_SIZE ? narrow(window, rows.map(dayOf), total) : [];
  if (parts.length > 0) {
    const windows = await Promise.all(parts.map((part) => readAll(api, list, part)));
    // Undated rows, such as fresh voucher drafts, lie in no window.
    const all = distinct([...windows.flat(), ...rows.filter((row) => dayOf?.(row) === null)]);
    const moved = sumOf(windows, (part) => part.length) > all.length;
    if (!moved && (page.total === null || all.length === page.total)) return within(all);
    return within(await readByOffset(api, list, window, await readPage(api, list, window)));
  }
  return within(await readByOffset(api, list, window, page));
}

/** One record by id, or `undefined` if sevDesk has none. */
export async function readOne<T>(
  api: Api,
  model: string,
  id: string,
  schema: z.ZodType<T>,
  query?: Query,
): Promise<T | undefined> {
  try {
    const { objects } = await api.get(`/${model}/${id}`, query);
    const row: unknown = Array.isArray(objects) ? objects[0] : objects;
    return row ? parseWire(schema, row, `/${model}`) : undefined;
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}
