/** Serves a model: its rows, filters, order and embeds are data, and the rest is the same for all. */
import { isObject } from "../../core/json.ts";
import { type Books, byId } from "../books/books.ts";
import type { Ledger, Stamped } from "../ledger.ts";
import { isoAt, readMoment } from "../time.ts";
import {
  type Account,
  type Answer,
  type Context,
  isOn,
  type Query,
  type Readable,
  type Row,
} from "./exchange.ts";
import { ListIndex, type Ordering } from "./list_index.ts";
import { pageOf } from "./paging.ts";
import { ref } from "./values.ts";

/** Shorter lists are indexed anew for each request, so a test may edit their rows directly. */
const KEPT_FROM = 3000;

export type Test<T> = (row: T) => boolean;
export type Filters<T> = Record<
  string,
  (value: string, query: Query, books: Books) => Test<T> | undefined
>;
export type Embeds<T> = Record<string, (row: T, context: Context, nested: string[]) => unknown>;
type Item = { id: string } & Partial<Stamped>;

interface Definition<T> extends Ordering<T> {
  model: string;
  rows(ledger: Ledger): readonly T[];
  /** A shortcut to the only rows that the query can select. */
  narrow?(ledger: Ledger, query: Query): readonly T[] | undefined;
  /** For rows that `rows` leaves out, or does not give in the order of their ids. */
  find?(ledger: Ledger, id: string): T | undefined;
  /** Each row has the same keys, whole or in groups. */
  fields(row: T, books: Books): Row | Row[];
  /** What the list shows unless the query says otherwise. */
  shown?(query: Query): Test<T> | undefined;
  filters?: Filters<T>;
  /** Computed keys. Any reference among the fields can be embedded as well. */
  embeds?: Embeds<T>;
  /** It sends everything, whatever the limit. */
  unpaged?: true;
}

export interface Resource<T> extends Readable {
  render(context: Context, row: T, embeds?: readonly string[]): Row;
}

export function embedsOf(query: Query): string[] {
  return query.embed?.split(",") ?? [];
}

function embed<T>(
  context: Context,
  row: T,
  fields: Row,
  paths: readonly string[],
  computed: Embeds<T> = {},
): void {
  for (const [name, group] of Map.groupBy(paths, (path) => path.split(".")[0] ?? "")) {
    const nested = group.map((path) => path.slice(name.length + 1)).filter(Boolean);
    const value = fields[name];
    if (Object.hasOwn(computed, name)) fields[name] = computed[name]?.(row, context, nested);
    else if (isObject(value)) {
      const resource = context.account.resources.get(String(value.objectName));
      fields[name] = resource?.one(context, String(value.id), nested) ?? value;
    }
  }
}

/** Unknown filters are dropped without a word, and so is a reference without its `objectName`. */
function effectiveQuery({ query, account }: Context): Query {
  const ignored = account.behaviour.ignoreFilters ?? [];
  return Object.fromEntries(
    Object.entries(query).filter(([key]) =>
      !ignored.includes(key.split("[")[0] ?? "") && key.replace(/\[id\]$/, "[objectName]") in query
    ),
  );
}

function testOf<T>(definition: Definition<T>, query: Query, books: Books): Test<T> | undefined {
  const tests = Object.entries(definition.filters ?? {})
    .map(([key, filter]) => query[key] === undefined ? undefined : filter(query[key], query, books))
    .concat(definition.shown?.(query)).filter((test) => test !== undefined);
  return tests.length > 1 ? (row) => tests.every((test) => test(row)) : tests[0];
}

function bound(value: string | undefined, open: number): number {
  const moment = readMoment(value ?? "");
  return isNaN(moment) ? open : moment;
}

/** Filling in a copy of this is several times as fast as growing a wide row key by key. */
function blankRow(groups: Row[]): Row {
  return Object.fromEntries(groups.flatMap(Object.keys).map((key) => [key, undefined]));
}

export function defineResource<T extends Item>(definition: Definition<T>): Resource<T> {
  const { model } = definition;
  const kept = new WeakMap<Account, { revision: number; index: ListIndex<T> }>();

  let blank: Row | undefined;

  function indexOf(account: Account): ListIndex<T> {
    const known = kept.get(account);
    if (known?.revision === account.revision) return known.index;
    const index = new ListIndex(definition.rows(account.books.ledger), definition);
    if (index.rows.length >= KEPT_FROM) kept.set(account, { revision: account.revision, index });
    return index;
  }

  function render(context: Context, row: T, embeds: readonly string[] = []): Row {
    const { id, created, updated = created } = row;
    const groups = [{
      id,
      objectName: model,
      additionalInformation: null,
      create: created && isoAt(created),
      update: updated && isoAt(updated),
      sevClient: created && ref("SevClient", context.books.ledger.company.id),
    }, definition.fields(row, context.books)].flat();
    blank ??= blankRow(groups);
    const fields: Row = Object.assign({ ...blank }, ...groups);
    if (embeds.length > 0) embed(context, row, fields, embeds, definition.embeds);
    return fields;
  }

  function select({ account, books }: Context, query: Query): readonly T[] {
    const narrowed = definition.narrow?.(books.ledger, query);
    const index = narrowed ? new ListIndex(narrowed, definition) : indexOf(account);
    const scan = (): readonly T[] =>
      index.select(
        bound(query.startDate, -Infinity),
        bound(query.endDate, Infinity),
        testOf(definition, query, books),
      );
    if (!account.behaviour.keepSelections) return scan();
    const { limit: _, offset: __, ...filters } = query;
    return index.selections.getOrInsertComputed(JSON.stringify(filters), scan);
  }

  function list(context: Context): Answer {
    const { account } = context;
    const query = effectiveQuery(context);
    const rows = select(context, query);
    const page = definition.unpaged ? rows : pageOf(rows, query, definition.sortKey);
    const embeds = embedsOf(query);
    const total = account.behaviour.total === null ? null : rows.length;
    return {
      objects: page.map((row) => render(context, row, embeds)),
      total: isOn(query.countAll) ? total : undefined,
    };
  }

  function one(context: Context, id: string, embeds: readonly string[]): Row | undefined {
    const { ledger } = context.books;
    const row = definition.find ? definition.find(ledger, id) : byId(definition.rows(ledger), id);
    return row && render(context, row, embeds);
  }

  return { model, render, list, one };
}
