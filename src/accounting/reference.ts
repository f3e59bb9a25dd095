/** sevDesk's lookup tables. Their ids can differ between accounts, so they are always read. */
import { byId } from "../core/collections.ts";
import { fold } from "../core/text.ts";
import { unlessNotFound } from "../sevdesk/errors.ts";
import { readAll } from "../sevdesk/lists.ts";
import { STANDARD_ENTRIES } from "../sevdesk/standard_entries.ts";
import { type Table, type TableName, TABLES } from "../sevdesk/tables.ts";
import { type Entry, entrySchema } from "../sevdesk/wire/reference.ts";
import { type Books, once, remembered } from "./books.ts";
import { countryCodeOf } from "./country_names.ts";
import { bestMatches, onlyMatch } from "./resolve.ts";

export function isFixed(name: string): boolean {
  return Object.entries<Table>(TABLES).some(([known, { fixed }]) => known === name && fixed);
}

export function readTable(books: Books, name: TableName): Promise<Entry[]> {
  const { path, query, fixed, shared }: Table = TABLES[name];
  const read = async (): Promise<Entry[]> => {
    const reading = readAll(books.api, { path, query, schema: entrySchema });
    if (!shared) return reading;
    // Most of these lists are undocumented, so sevDesk may withdraw them.
    const rows = await unlessNotFound(reading);
    return rows?.length ? rows : (STANDARD_ENTRIES[name] ?? [])
      .map(({ id, name }) => ({ id, name, code: null, alias: null }));
  };
  return (fixed ? remembered : once)(books, `table:${name}`, read);
}

/** Looks entries of a table up by id. */
export async function tableLookup(
  books: Books,
  name: TableName,
): Promise<(id: string | null | undefined) => Entry | undefined> {
  const { decorative }: Table = TABLES[name];
  const reading = readTable(books, name);
  const entries = byId(await (decorative ? unlessNotFound(reading) : reading) ?? []);
  return (id) => entries.get(id ?? "");
}

/** The entry that sevDesk ships under this word: by its name, or else by its usual id. */
export async function standardEntry(
  books: Books,
  name: TableName,
  word: string,
): Promise<Entry | undefined> {
  const standard = STANDARD_ENTRIES[name]?.find(({ words }) => words.includes(fold(word)));
  if (!standard) return undefined;
  const rows = await readTable(books, name);
  return rows.find((row) => fold(row.name) === fold(word)) ??
    rows.find((row) => standard.words.some((known) => known === fold(row.name))) ??
    rows.find((row) => row.id === standard.id);
}

/** The entry that an id, code or German or English name means. */
export async function findEntry(books: Books, name: TableName, said: string): Promise<Entry> {
  const [rows, standard] = await Promise.all([
    readTable(books, name),
    standardEntry(books, name, said),
  ]);
  if (standard) return standard;
  const matches = bestMatches(rows, said, (entry) => [entry.name, entry.code, entry.alias]);
  return onlyMatch(matches, {
    what: TABLES[name].what,
    said,
    describe: (entry) => `${entry.name} (id ${entry.id})`,
    lookup: `sevdesk_reference_lookup (type ${name})`,
  });
}

/** A country by ISO code or name. Several entries can share a code, as England does with `GB`. */
export async function findCountry(books: Books, said: string): Promise<Entry> {
  const rows = await readTable(books, "countries");
  const codes = rows.flatMap((row) => row.code ?? []);
  const typed = said.trim().toUpperCase();
  const isListed = codes.includes(typed) || rows.some((row) => fold(row.name) === fold(said));
  const code = isListed ? typed : countryCodeOf(said, codes) ?? typed;
  const coded = rows.filter((row) => row.code === code);
  if (coded.length < 2) return coded[0] ?? findEntry(books, "countries", said);
  const name = new Intl.DisplayNames("de", { type: "region" }).of(code);
  const first = coded.reduce((a, b) => Number(a.id) < Number(b.id) ? a : b);
  return coded.find((row) => row.name === name) ?? first;
}
