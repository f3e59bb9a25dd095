/**
 * Reads a list by offset, where nothing else can cut it. Ties fall differently on every page, so
 * pages overlap, and each further pass cuts the list at other places.
 */
import { byId, neighbours } from "../core/collections.ts";
import { MAX_IN_FLIGHT } from "./pacer.ts";
import { apportion } from "./sharing.ts";

export const PAGE_SIZE = 1000;
/** What a list gives when it drops `limit`. No page is known to be cut below that. */
export const DEFAULT_PAGE_SIZE = 100;
/** Holds the whole list of a small company, and tells soon how to share out a longer one. */
export const PROBE_ROWS = 250;
/** Around a cut, for a run of ties that was longer than the overlap. */
const MENDING_ROWS = 600;
/** Each page is so much shorter than the one before, and is parsed while that is under way. */
export const STAGGER = 0.88;
const OVERLAP = 0.1;
/** Enough for chance ties, in a list that shows no runs of them. */
const USUAL_OVERLAP = 50;
/** A day's rows vary by about the root of their number, and this many times that is rare. */
const SPREAD = 2.5;
const MAX_OVERLAP = 300;
const MAX_PASSES = 24;
const MAX_FRUITLESS_PASSES = 6;
/** Its multiples spread evenly, so no two passes have their cuts close together. */
const GOLDEN_RATIO = 0.618;

export interface Identified {
  id: string;
}

export interface Page<T> {
  rows: T[];
  total: number | null;
  /** On a list's first page: the pass over the rest, if a count has begun it. */
  rest?: Begun<T>;
}

export interface PageReader<T> {
  (limit: number, offset: number): Promise<Page<T>>;
  /** Among how many requests so many rows are shared out. */
  pagesFor(rows: number): Promise<number>;
}

/** The different rows seen so far, and how many there are. */
export interface Harvest<T> {
  rows: Map<string, T>;
  total: number;
  /** The rows that going on would read next, if that is not the whole list again. */
  next?: number;
}

function gather<T extends Identified>(rows: Map<string, T>, page: Page<T>): void {
  for (const row of page.rows) rows.set(row.id, row);
}

/** Where sevDesk gives no total, pages are read in turn until one reaches no further. */
async function begin<T extends Identified>(
  read: PageReader<T>,
  first: Page<T>,
): Promise<Harvest<T>> {
  const rows = new Map<string, T>();
  gather(rows, first);
  let reach = first.rows.length;
  let page = first;
  while (page.total === null) {
    const offset = Math.max(0, reach - PAGE_SIZE * OVERLAP / 2);
    page = await read(PAGE_SIZE, offset);
    gather(rows, page);
    // A few lists ignore `limit` and `offset`, and send everything each time.
    const repeats = offset > 0 && page.rows.length !== PAGE_SIZE &&
      page.rows.length === first.rows.length && page.rows[0]?.id === first.rows[0]?.id;
    if (repeats || offset + page.rows.length <= reach) break;
    reach = offset + page.rows.length;
  }
  return { rows, total: page.total ?? reach };
}

/** The pages to ask for, the longest first. */
type Pass = { offset: number; limit: number }[];

export interface Begun<T> {
  pass: Pass;
  pages: Promise<Page<T>[]>;
}

function send<T>(read: PageReader<T>, pass: Pass): Begun<T> {
  return { pass, pages: Promise.all(pass.map(({ limit, offset }) => read(limit, offset))) };
}

/** Where the part at `index` begins, from 0 to 1, if each is `shrink` times the one before. */
export function cutAt(index: number, parts: number, shrink: number): number {
  return shrink === 1 ? index / parts : (1 - shrink ** index) / (1 - shrink ** parts);
}

/** The rows from `start` to `end` in at least `pages` pages, of which neighbours share `overlap`. */
function passOver(start: number, end: number, pages: number, overlap = 0): Pass {
  // Below zero for a single page that is shorter than the overlap, which it then gets back.
  const rows = end - start - overlap;
  const count = Math.max(pages, Math.ceil(rows / (PAGE_SIZE - overlap)));
  const fits = (shrink: number): boolean =>
    count <= MAX_IN_FLIGHT && rows * cutAt(1, count, shrink) + overlap < PAGE_SIZE;
  const shrink = [STAGGER, Math.sqrt(STAGGER)].find(fits) ?? 1;
  const cut = (index: number): number => start + Math.round(rows * cutAt(index, count, shrink));
  return Array.from({ length: count }, (_, index) => ({
    offset: cut(index),
    limit: cut(index + 1) + overlap - cut(index),
  }));
}

/**
 * The rest of the list after its first `known` rows, whose `runs` of ties may be known. Pages that
 * overlap by the longest run hold each run whole in one of them.
 */
function firstPass(
  total: number,
  known: number,
  pages: number,
  runs: readonly number[] = [],
): Pass {
  const usual = Math.min((total - known) / pages * OVERLAP, USUAL_OVERLAP);
  const seen = Math.max(0, ...runs);
  const longest = seen + SPREAD * Math.sqrt(seen);
  const overlap = Math.ceil(Math.min(MAX_OVERLAP, Math.max(usual, longest)));
  // The first page shows how much of its last run it holds, so the first cut reaches back that far.
  const start = known - Math.min(known, overlap, runs.at(-1) ?? overlap);
  return passOver(start, total, pages, overlap);
}

/** Asks for the rest of a list while its first `known` rows, which show its ties, are under way. */
export function beginRest<T>(
  read: PageReader<T>,
  total: number,
  known: number,
  slots: number,
): Begun<T> {
  const [pages = 1] = apportion([total - known], slots);
  return send(read, firstPass(total, known, Math.min(pages, slots)));
}

/** The whole list in full pages, since those hold the longest runs of ties. */
function furtherPass(total: number, largest: number, number: number): Pass {
  if (total <= largest) return [{ offset: 0, limit: largest }];
  const limit = largest - number;
  const start = Math.floor(limit * (1 - OVERLAP) * (number * GOLDEN_RATIO % 1));
  const step = limit - Math.ceil(limit * OVERLAP);
  const offsets = Array.from(
    { length: 1 + Math.max(0, Math.ceil((total - start - limit) / step)) },
    (_, index) => Math.min(start + index * step, total - limit),
  );
  return [...new Set([0, ...offsets])].map((offset) => ({ offset, limit }));
}

/** Neighbouring pages share exactly their overlap, unless ties fell differently at their cut. */
function mendingPass<T extends Identified>(
  pass: Pass,
  first: Page<T>,
  pages: readonly Page<T>[],
): Pass | undefined {
  const placed = [first, ...pages].map(({ rows }, index) => ({
    offset: pass[index - 1]?.offset ?? 0,
    ids: new Set(rows.map(({ id }) => id)),
  }));
  const cuts = neighbours(placed).flatMap(([before, after]) => {
    const overlap = before.offset + before.ids.size - after.offset;
    return before.ids.intersection(after.ids).size > overlap ? after.offset + overlap / 2 : [];
  });
  const around = cuts.map((cut) => Math.max(0, Math.floor(cut - MENDING_ROWS / 2)));
  return cuts.length > 0 ? around.map((offset) => ({ offset, limit: MENDING_ROWS })) : undefined;
}

/** The length at which the pages of `pass` were cut off, if they were. */
function capOf([asked]: Pass, pages: Page<unknown>[], total: number): number | undefined {
  const longest = Math.max(...pages.map((page) => page.rows.length));
  const isCut = asked && longest < Math.min(asked.limit, total - asked.offset);
  return isCut ? Math.max(DEFAULT_PAGE_SIZE, longest) : undefined;
}

/** Yields what is known after each pass, until that is all or more passes promise nothing. */
export async function* readPasses<T extends Identified>(
  read: PageReader<T>,
  first: Page<T>,
  runs?: readonly number[],
): AsyncGenerator<Harvest<T>> {
  let harvest = await begin(read, first);
  yield harvest;
  let largest = PAGE_SIZE;
  let mending: Pass | undefined;
  for (let number = 0, fruitless = 0; number < MAX_PASSES; number++) {
    const { rows, total } = harvest;
    const known = rows.size;
    if (known === total || fruitless === MAX_FRUITLESS_PASSES) return;
    const unread = total - first.rows.length;
    const isFirst = number === 0 && first.total !== null && unread > 0;
    const { pass, pages: arriving } = isFirst
      ? first.rest ??
        send(read, firstPass(total, first.rows.length, await read.pagesFor(unread), runs))
      : send(read, mending ?? furtherPass(total, largest, number + 1));
    const pages = await arriving;
    for (const page of pages) gather(rows, page);
    largest = capOf(pass, pages, total) ?? largest;
    // Once the list has changed, rows from before may be gone, and could hide a missed one.
    const changed = rows.size > total || pages.some((page) => (page.total ?? total) !== total);
    const lacks = isFirst && !changed && rows.size < total && total > largest;
    mending = lacks ? mendingPass(pass, first, pages) : undefined;
    if (changed) harvest = await begin(read, await read(PAGE_SIZE, 0));
    if (changed || rows.size === known) fruitless++;
    yield harvest;
  }
}

/**
 * Reads a list without ties from its end, for a caller that hopes to be done after `expected` rows.
 * Returns whether that gave the whole list.
 */
export async function* readBackwards<T extends Identified>(
  read: PageReader<T>,
  first: Page<T>,
  expected: number,
): AsyncGenerator<Harvest<T>, boolean> {
  const { total } = first;
  if (total === null) return false;
  const rows = byId(first.rows);
  const unread = (end: number, most: number): number => Math.min(end - first.rows.length, most);
  let [end, next] = [total, unread(total, Math.max(expected, PROBE_ROWS))];
  while (next > 0) {
    const start = end - next;
    const pages = await send(read, passOver(start, end, await read.pagesFor(next))).pages;
    if (pages.some((page) => page.total !== total)) return false;
    for (const page of pages) gather(rows, page);
    [end, next] = [start, unread(start, Math.min(2 * next, PAGE_SIZE * MAX_IN_FLIGHT))];
    yield { rows, total, next };
  }
  return end < total && rows.size === total;
}
