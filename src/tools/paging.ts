/** `limit` and `cursor` of every list. A cursor holds no state, so it survives a restart. */
import * as z from "zod";
import { UserError } from "../core/errors.ts";
import { canonicalJson } from "../core/json.ts";
import type { Call } from "./call.ts";

export const pagingFields = {
  limit: z.int().min(1).max(100).default(25),
  cursor: z.string().max(400).optional(),
};

interface PagingArgs {
  limit: number;
  cursor?: string;
}

/** A row's place in its list. Keys must differ between rows, so they end in the id. */
export interface Order<Row> {
  key(row: Row): string;
  descending?: boolean;
}

export interface Pager {
  limit: number;
  /** The key of the last row of the page before. */
  after?: string;
  cursorAt(key: string): string;
}

/** Sorts ids as numbers inside a key. */
export function idKey(id: string): string {
  return String.fromCharCode(96 + id.length) + id;
}

/** Newest first, with undated drafts last. */
export const NEWEST_FIRST: Order<{ id: string; date: string | null }> = {
  key: ({ id, date }) => `${date ?? "0000-00-00"}${idKey(id)}`,
  descending: true,
};

/** FNV-1a. A cursor grants nothing, so telling lists apart is not worth loading `node:crypto`. */
function sealOf(value: unknown): string {
  const bytes = new TextEncoder().encode(canonicalJson(value));
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** Opens the cursor of a list. It is bound to the person, the company, `list` and the filters. */
export function openPager(call: Call, list: string, args: PagingArgs): Pager {
  const { limit, cursor, ...filters } = args;
  const prefix = `${sealOf([call.person.name, call.company.name, list, filters])}.`;
  if (cursor && !cursor.startsWith(prefix)) {
    throw new UserError(
      "Cannot continue: this cursor belongs to another list, company or set of filters. " +
        "Pass nextCursor with the same filters, or leave it out to start again.",
    );
  }
  return {
    limit,
    after: cursor?.slice(prefix.length) || undefined,
    cursorAt: (key) => prefix + key,
  };
}

/**
 * The page after the cursor. It continues from a key and not from a position, so rows that come
 * or go between two calls shift no others.
 */
export function pageOf<Row>(
  rows: readonly Row[],
  { limit, after, cursorAt }: Pager,
  order: Order<NoInfer<Row>>,
): { rows: Row[]; paging: { total: number; hasMore: boolean; nextCursor?: string } } {
  const direction = order.descending ? -1 : 1;
  const compare = (a: string, b: string): number => a === b ? 0 : a < b ? -direction : direction;
  const rest = rows.map((row) => ({ row, key: order.key(row) }))
    .filter(({ key }) => after === undefined || compare(key, after) > 0)
    .sort((a, b) => compare(a.key, b.key));
  const page = rest.slice(0, limit);
  const last = rest.length > limit ? page.at(-1) : undefined;
  return {
    rows: page.map(({ row }) => row),
    paging: { total: rows.length, hasMore: Boolean(last), nextCursor: last && cursorAt(last.key) },
  };
}
