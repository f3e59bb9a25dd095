/** Serves the lookups of a batch from a list, where that is cheaper than a request for each. */
import { type List, openList, readAll } from "./lists.ts";
import { PAGE_SIZE, PROBE_ROWS } from "./offsets.ts";
import { MAX_IN_FLIGHT } from "./pacer.ts";
import type { Api } from "./request.ts";

/** Two rounds of single requests take about as long as one full page. */
export const FEW_LOOKUPS = 2 * MAX_IN_FLIGHT;
/** The rows of a list that can be fetched and parsed in the time of one single request. */
const ROWS_PER_LOOKUP = 100;

interface Ahead<T> {
  rows: T[];
  /** Whether `rows` is the whole list, so that a row not in it does not exist. */
  whole: boolean;
}

/**
 * None of the list, its first rows or all of it. `lookups` says how many single requests would
 * remain, given the rows seen so far.
 */
export async function readAhead<T extends { id: string }>(
  api: Api,
  list: List<T>,
  lookups: (seen: readonly T[]) => number,
): Promise<Ahead<T>> {
  if (lookups([]) <= FEW_LOOKUPS) return { rows: [], whole: false };
  const page = await openList(api, { ...list, firstRows: PROBE_ROWS });
  const whole = page.total === null
    ? page.rows.length < PAGE_SIZE
    : page.total <= Math.max(PAGE_SIZE, lookups(page.rows) * ROWS_PER_LOOKUP);
  return { rows: whole ? await readAll(api, list, {}, page) : page.rows, whole };
}
