/** Reads bodies as leniently as sevDesk: numbers may be strings, and unknown keys are dropped. */
import * as z from "zod";
import { toCents } from "../../core/money.ts";
import { byId } from "../books/books.ts";
import { COUNTRIES } from "../tables/countries.ts";
import { CATEGORIES } from "../tables/lookups.ts";
import { dayOf, readMoment } from "../time.ts";
import { found, Refusal } from "./exchange.ts";

export const text = z.union([z.string(), z.number()]).transform(String);
export const note = text.nullable();
export const number = z.union([z.number(), z.string().regex(/^-?\d+(\.\d+)?$/).transform(Number)]);
export const cents = number.transform(toCents);
/** A unit price, which may have up to 8 decimals. */
export const price = number.transform((value) => Number((value * 100).toFixed(6)));
export const flag = z.literal([true, false, 1, 0, "1", "0", "true", "false"])
  .transform((value) => ["true", "1"].includes(String(value)));
export const day = text.transform(readMoment).pipe(z.number().min(0).max(1e10)).transform(dayOf);

/** A reference, as its id. */
export function ref(model: string): z.ZodType<string> {
  return z.object({ id: text, objectName: z.literal(model) }).transform(({ id }) => id);
}

/** A reference into a fixed table, as that table's row. */
export function entry<T extends { id: string }>(model: string, rows: readonly T[]): z.ZodType<T> {
  return ref(model).transform((id) => found(rows.find((row) => row.id === id), model));
}

export function entryId(model: string, rows: readonly { id: string }[]): z.ZodType<string> {
  return entry(model, rows).transform(({ id }) => id);
}

export function category(objectType: string): z.ZodType<string> {
  return entryId("Category", CATEGORIES.filter((row) => row.objectType === objectType));
}

export const country = entry("StaticCountry", COUNTRIES).transform(({ code }) => code);

export function parse<T>(schema: z.ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body ?? {});
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Refusal(400, null, `Invalid value for ${issue?.path.join(".")}: ${issue?.message}`);
}

/** What a new record needs, and an update may leave out. */
export function requireKeys<T extends object>(fields: T, keys: (keyof T & string)[]): void {
  const missing = keys.find((key) => fields[key] === undefined || fields[key] === null);
  if (missing) throw new Refusal(400, null, `${missing} is required`);
}

/** Refuses a reference to a record that does not exist. */
export function checkRef(rows: readonly { id: string }[], model: string, id?: string | null): void {
  if (id) found(byId(rows, id), model);
}
