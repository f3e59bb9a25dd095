/** Reads a tool's arguments: leniently in how clients spell values, strictly in everything else. */
import type * as z from "zod";
import { DECIMAL_MARKS, splitDigits } from "../core/digits.ts";
import { UserError } from "../core/errors.ts";
import { isObject } from "../core/json.ts";
import { suggest, truncate } from "../core/text.ts";
import { detourFor, guessedFrom } from "./guesses.ts";
import type { JsonSchema } from "./json_schema.ts";

const MAX_PROBLEMS = 20;

function refuse(tool: string, problems: string[]): never {
  const more = problems.length > MAX_PROBLEMS
    ? [`…and ${problems.length - MAX_PROBLEMS} more.`]
    : [];
  const lines = [...problems.slice(0, MAX_PROBLEMS), ...more];
  throw new UserError(`Cannot run ${tool}:${lines.length > 1 ? "\n" : " "}${lines.join("\n")}`);
}

/** Some clients send `"false"`, `"3"` or a whole array as a string, and an id as a number. */
function asMeant(value: unknown, { type }: JsonSchema): unknown {
  if (type === "string") return ["number", "boolean"].includes(typeof value) ? `${value}` : value;
  let meant = value;
  try {
    if (typeof value === "string") {
      meant = JSON.parse(type === "boolean" ? value.toLowerCase() : value);
    }
  } catch {
    // Not JSON, so it is a single element, or the schema names the wrong type.
  }
  return type === "array" && !Array.isArray(meant) ? [value] : meant;
}

/** What a string can mean where a number belongs: `19,5` one thing, and `1.000` two. */
function numbersIn(given: unknown, { type }: JsonSchema): number[] {
  if (typeof given !== "string" || (type !== "number" && type !== "integer")) return [];
  const [, sign = "", digits = ""] = /^([+-]?)(.{1,40})$/.exec(given.normalize("NFKC").trim()) ??
    [];
  const readings = DECIMAL_MARKS.flatMap((mark) => splitDigits(digits, mark) ?? [])
    .map(({ whole, fraction }) => Number(`${sign}${whole}.${fraction}`));
  return [...new Set(readings)];
}

function advise(word: string, known: readonly string[]): string {
  return suggest(word, known, guessedFrom(word, known));
}

function normalize(given: unknown, schema: JsonSchema, path: string, problems: string[]): unknown {
  const numbers = numbersIn(given, schema);
  if (numbers.length > 1) {
    problems.push(`${path}: "${given}" can mean ${numbers.join(" or ")}. Pass one as a number.`);
  }
  const value = numbers[0] ?? asMeant(given, schema);
  if (schema.enum && typeof value === "string") {
    const spelled = value.trim().toLowerCase().replace(/[ -]/g, "_");
    const known = schema.enum.find((word) => word === value || word.toLowerCase() === spelled);
    if (known) return known;
    const advice = detourFor(path, spelled) ?? advise(value, schema.enum);
    problems.push(`${path}: unknown value "${truncate(value, 60)}". ${advice}`);
  }
  const { items, properties = {}, additionalProperties } = schema;
  if (items && Array.isArray(value)) {
    return value.map((item, index) => normalize(item, items, `${path}[${index}]`, problems));
  }
  if (schema.type !== "object" || !isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const at = path ? `${path}.${truncate(key, 60)}` : truncate(key, 60);
      const field = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
      if (!field) {
        problems.push(`Unknown argument "${at}". ${advise(key, Object.keys(properties))}`);
      }
      // Clients that must send every key send `null` for those they mean to leave out.
      return field && inner !== null && inner !== undefined
        ? [[key, normalize(inner, field, at, problems)]]
        : [];
    }),
  );
}

/** The arguments in the types of `schema`. An unknown key or word is an error with the nearest. */
export function normalizeArguments(
  tool: string,
  schema: JsonSchema,
  given: Record<string, unknown>,
): Record<string, unknown> {
  const problems: string[] = [];
  const normalized = normalize(given, schema, "", problems);
  return problems.length === 0 && isObject(normalized) ? normalized : refuse(tool, problems);
}

const UNITS: Readonly<Record<string, string>> = { string: " characters", array: " items" };

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "too_big") return `takes at most ${issue.maximum}${UNITS[issue.origin] ?? ""}`;
  if (issue.input !== undefined) return undefined;
  return issue.code === "invalid_value" ? `is required: ${issue.values.join(", ")}` : "is required";
}

export function parseArguments<T>(tool: string, input: z.ZodType<T>, args: unknown): T {
  const result = input.safeParse(args, { error: wording });
  if (result.success) return result.data;
  return refuse(
    tool,
    result.error.issues.map(({ path, message }) => {
      const at = path.map((key) => typeof key === "number" ? `[${key}]` : `.${String(key)}`);
      return path.length > 0 ? `${at.join("").slice(1)}: ${message}` : message;
    }),
  );
}
