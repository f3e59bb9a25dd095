/** Keeps a report short whatever its rows hold, unless the caller asks for a number of them. */
import * as z from "zod";
import type { JsonObject } from "../core/json.ts";
import { renderCell } from "../core/render.ts";
import type { Call } from "./call.ts";
import { openPager, type Order, pageOf, pagingFields } from "./paging.ts";

/** About 1,700 tokens of JSON that is dense with numbers. */
const PAGE_CHARS = 4200;
const PAGE_ROWS = 25;

export const fittingPagingFields = {
  limit: z.int().min(1).max(100).optional(),
  cursor: pagingFields.cursor,
};

/** The leading items that fit into `chars`, and at least one. */
export function fitting<T extends JsonObject>(items: readonly T[], chars: number): T[] {
  let used = 0;
  // Line breaks take more room in the text form than in JSON.
  const size = (item: T): number => Math.max(JSON.stringify(item).length, renderCell(item).length);
  return items.filter((item, index) => (used += size(item)) <= chars || !index);
}

export function fittingPage<Row>(
  call: Call,
  list: string,
  args: { limit?: number; cursor?: string },
  rows: readonly Row[],
  order: Order<NoInfer<Row>>,
  toItem: (row: Row) => JsonObject,
): JsonObject {
  const pager = openPager(call, list, { ...args, limit: args.limit ?? PAGE_ROWS });
  const limit = args.limit ??
    fitting(pageOf(rows, pager, order).rows.map(toItem), PAGE_CHARS).length;
  const page = pageOf(rows, { ...pager, limit }, order);
  return { items: page.rows.map(toItem), ...page.paging };
}
