/**
 * Reads a list by offset, where nothing else can cut it. Ties fall differently on every page, so
 * pages overlap, and each further pass cuts the list at other places.
 */
import { MAX_IN_FLIGHT } from "./pacer.ts";

export const PAGE_SIZE = 1000;
/** What a list gives when it drops `limit`. No page is known to be cut below that. */
export const DEFAULT_PAGE_SIZE = 100;
/** Below this, a page costs more in its round trip than in its rows. */
const WORTHWHILE_ROWS = 400;
const OVERLAP = 0.1;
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
}

type PageReader<T> = (limit: number, offset: number) => Promise<Page<T>>;

/** The different rows seen so far, and how many there are. */
export interface Harvest<T> {
  rows: Map<string, T>;
  total: number;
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

interface Pass {
  limit: number;
  offsets: number[];
}

function stepsFrom(start: number, limit: number, total: number): number[] {
  const step = limit - Math.ceil(limit * OVERLAP);
  const count = 1 + Math.max(0, Math.ceil((total - start - limit) / step));
  return Array.from({ length: count }, (_, index) => start + index * step);
}

/** The rest of the list after its first `known` rows, spread over the requests in flight. */
function firstPass(total: number, known: number): Pass {
  const share = Math.ceil((total - known) / MAX_IN_FLIGHT * (1 + 2 * OVERLAP));
  const limit = Math.min(PAGE_SIZE, Math.max(WORTHWHILE_ROWS, share));
  const start = Math.max(0, known - Math.ceil(limit * OVERLAP));
  return { limit, offsets: stepsFrom(start, limit, total) };
}

/** The whole list in full pages, since those hold the longest runs of ties. */
function furtherPass(total: number, largest: number, number: number): Pass {
  if (total <= largest) return { limit: largest, offsets: [0] };
  const limit = largest - number;
  const start = Math.floor(limit * (1 - OVERLAP) * (number * GOLDEN_RATIO % 1));
  const offsets = stepsFrom(start, limit, total).map((offset) => Math.min(offset, total - limit));
  return { limit, offsets: [...new Set([0, ...offsets])] };
}

/** The length at which the pages of `pass` were cut off, if they were. */
function capOf(
  { limit, offsets }: Pass,
  pages: Page<unknown>[],
  total: number,
): number | undefined {
  const longest = Math.max(...pages.map((page) => page.rows.length));
  const isCut = longest < Math.min(limit, total - (offsets[0] ?? 0));
  return isCut ? Math.max(DEFAULT_PAGE_SIZE, longest) : undefined;
}

/** Yields what is known after each pass, until that is all or more passes promise nothing. */
export async function* readPasses<T extends Identified>(
  read: PageReader<T>,
  first: Page<T>,
): AsyncGenerator<Harvest<T>> {
  let harvest = await begin(read, first);
  yield harvest;
  let largest = PAGE_SIZE;
  for (let number = 0, fruitless = 0; number < MAX_PASSES; number++) {
    const { rows, total } = harvest;
    const known = rows.size;
    if (known === total || fruitless === MAX_FRUITLESS_PASSES) return;
    const pass = number === 0 && first.total !== null
      ? firstPass(total, first.rows.length)
      : furtherPass(total, largest, number + 1);
    const pages = await Promise.all(pass.offsets.map((offset) => read(pass.limit, offset)));
    for (const page of pages) gather(rows, page);
    largest = capOf(pass, pages, total) ?? largest;
    // Once the list has changed, rows from before may be gone, and could hide a missed one.
    const changed = rows.size > total || pages.some((page) => (page.total ?? total) !== total);
    if (changed) harvest = await begin(read, await read(PAGE_SIZE, 0));
    if (changed || rows.size === known) fruitless++;
    yield harvest;
  }
}
