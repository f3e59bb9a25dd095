/** sevDesk's scalars. It sends numbers as strings, and an unset value as `null`, "" or not at all. */
import * as z from "zod";
import { type Day, dayAt, readDay } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { type Cents, toCents } from "../../core/money.ts";

/** The schema of a field, and the same reading without zod: `undefined` if it makes no sense. */
type Field<T> = z.ZodType<T> & { read(value: unknown): T | undefined };

/** `read` answers `undefined` for a value that makes no sense. */
function required<T>(expected: string, read: (value: unknown) => T | undefined): Field<T> {
  const schema = z.transform((value: unknown, context): T => {
    const result = read(value);
    if (result !== undefined) return result;
    context.issues.push({ code: "custom", input: value, message: `expected ${expected}` });
    return z.NEVER;
  });
  return Object.assign(schema, { read });
}

/** A field that may be unset. */
function field<T, Unset>(
  expected: string,
  unset: Unset,
  readSet: (value: unknown) => T | undefined,
): Field<T | Unset> {
  return required<T | Unset>(
    expected,
    (value) => value === undefined || value === null || value === "" ? unset : readSet(value),
  );
}

/** Reads one field of the row at hand. */
export type Get = <T>(key: string, schema: z.ZodType<T> | Field<T>) => T;

/**
 * A row of a list that reports read by the thousand. `build` asks for just the fields it needs,
 * which takes a fraction of the time of a `z.object` with a transform on every field.
 */
export function row<T>(build: (get: Get) => T): z.ZodType<T> {
  return z.transform((value: unknown, context): T => {
    const fields = isObject(value) ? value : {};
    return build((key, schema) => {
      const input = fields[key];
      const quick = "read" in schema ? schema.read(input) : undefined;
      if (quick !== undefined) return quick;
      const result = schema.safeParse(input);
      if (result.success) return result.data;
      for (const { message, path } of result.error.issues) {
        context.issues.push({ code: "custom", input, message, path: [key, ...path] });
      }
      // An unset value lets `build` run to its end; the issue discards what it makes.
      return schema.safeParse(undefined).data as never;
    });
  });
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

export const id = required(
  "an id",
  (value) => ["string", "number"].includes(typeof value) && String(value) || undefined,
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
export const flag = field("a flag", false, (value) => !["0", "false"].includes(String(value)));
/** The id behind a reference, embedded or not. */
export const refId = field(
  "a reference",
  null,
  (value) => String((isObject(value) ? value.id : value) ?? "") || null,
);
/** A reference that may point at several models. */
export const anyRef = z.object({ id, objectName: z.string() }).nullish()
  .transform((value) => value ?? null);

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
