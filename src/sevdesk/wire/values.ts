/** sevDesk's scalars. It sends numbers as strings, and an unset value as `null`, "" or not at all. */
import * as z from "zod";
import { type Day, dayAt, readDay } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { type Cents, toCents } from "../../core/money.ts";

/** A value that makes no sense, and where it stands. */
class Misfit extends Error {
  readonly path: string[] = [];
}

/** The schema of a field, and the same reading without zod, which throws a `Misfit`. */
type Field<T> = z.ZodType<T> & { read(value: unknown): T };

function fieldOf<T>(read: (value: unknown) => T): Field<T> {
  const schema = z.transform((input: unknown, context): T => {
    try {
      return read(input);
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      context.issues.push({ code: "custom", input, message: error.message, path: error.path });
      return z.NEVER;
    }
  });
  return Object.assign(schema, { read });
}

function misfit(expected: string): never {
  throw new Misfit(`expected ${expected}`);
}

/** A field that may be unset. `readSet` answers `undefined` for a value that makes no sense. */
function field<T, Unset>(
  expected: string,
  unset: Unset,
  readSet: (value: unknown) => T | undefined,
): Field<T | Unset> {
  return fieldOf<T | Unset>((value) => {
    if (value === undefined || value === null || value === "") return unset;
    const result = readSet(value);
    return result === undefined ? misfit(expected) : result;
  });
}

/** Reads one field of the row at hand. */
export type Get = <T>(key: string, field: Field<T>) => T;

/**
 * A row of a list that reports read by the thousand. `build` asks for just the fields it needs,
 * which takes a fraction of the time of a `z.object` with a transform on every field.
 */
export function row<T>(build: (get: Get) => T): Field<T> {
  return fieldOf((value) => {
    const fields = isObject(value) ? value : {};
    let lastKey = "";
    try {
      return build((key, field) => field.read(fields[lastKey = key]));
    } catch (error) {
      if (error instanceof Misfit) error.path.unshift(lastKey);
      throw error;
    }
  });
}

/** A list inside a row, or `undefined` if there is none. */
export function listOf<T>({ read }: Field<T>): Field<T[] | undefined> {
  return field("a list", undefined, (value) => Array.isArray(value) ? value.map(read) : undefined);
}

/** Quantities of 1 and 0 come back as `true` and `false` inside save answers. */
function readNumber(value: unknown): number | undefined {
  const number = typeof value === "object" ? NaN : Number(value);
  return Number.isFinite(number) ? number : undefined;
}

function readCents(value: unknown): Cents | undefined {
  const number = readNumber(value);
  return number === undefined ? undefined : toCents(number);
}

function readSeconds(value: unknown): number | undefined {
  const text = String(value);
  return readNumber(/^\d+$/.test(text) ? text : Math.floor(Date.parse(text) / 1000));
}

function readBerlinDay(value: unknown): Day | null | undefined {
  const text = String(value);
  // With Berlin's own offset, or with none, the day stands in the text.
  if (/^\d{4}-\d\d-\d\d([T ][\d:.]+(\+0[12]:00)?)?$/.test(text)) return text.slice(0, 10);
  // An unset `deliveryDateUntil` is sometimes the number 0.
  if (text === "0") return null;
  const seconds = readSeconds(text);
  return readDay(text) ?? (seconds === undefined ? undefined : dayAt(seconds * 1000));
}

function readFlag(value: unknown): boolean {
  return !["0", "false"].includes(String(value));
}

export const id = fieldOf((value) =>
  (typeof value === "string" || typeof value === "number") && String(value) || misfit("an id")
);
export const text = field("text", null, (value) => String(value).trim() || null);
export const texts = field<readonly string[], readonly string[]>(
  "a list",
  [],
  (value) => Array.isArray(value) ? value.map(String) : undefined,
);
export const number = field("a number", null, readNumber);
/** An amount; unset is zero. */
export const cents = field("an amount", 0, readCents);
export const centsOrNull = field("an amount", null, readCents);
export const day = field("a date", null, readBerlinDay);
export const seconds = field("a time", 0, readSeconds);
export const flag = field("a flag", false, readFlag);
/** A flag that holds unless it is denied. */
export const flagOrTrue = field("a flag", true, readFlag);
/** The id behind a reference, embedded or not. */
export const refId = field(
  "a reference",
  null,
  (value) => String((isObject(value) ? value.id : value) ?? "") || null,
);
const modelName = fieldOf((value) => typeof value === "string" ? value : misfit("a model's name"));
const modelRef = row((get) => ({ id: get("id", id), objectName: get("objectName", modelName) }));
/** A reference that may point at several models. */
export const anyRef = field("a reference", null, modelRef.read);

/** Names a status code. One that is not in `names` is `unknown`, and never mistaken for another. */
export function statusOf<T extends string>(names: Record<number, T>): Field<T | "unknown"> {
  return field("a number", "unknown" as const, (value) => {
    const code = readNumber(value);
    return code === undefined ? undefined : names[code] ?? "unknown";
  });
}

/** Parses what sevDesk sent. A row that makes no sense fails the call; it is never skipped. */
export function parseWire<T>(schema: z.ZodType<T>, value: unknown, source: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const record = isObject(value) && value.id ? ` for record ${value.id}` : "";
  throw new UserError(
    `Cannot read sevDesk's answer from ${source}${record}: ${
      issue?.path.join(".") || "the answer"
    }` +
      ` is not as documented (${issue?.message}). Try again; if it persists, please report it.`,
  );
}

function isField<T>(schema: z.ZodType<T>): schema is Field<T> {
  return "read" in schema;
}

/** `parseWire` for each row of a page. A `row` schema needs zod only to tell what is wrong. */
export function parseRows<T>(schema: z.ZodType<T>, rows: readonly unknown[], source: string): T[] {
  try {
    if (isField(schema)) return rows.map(schema.read);
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
  }
  return rows.map((value) => parseWire(schema, value, source));
}
