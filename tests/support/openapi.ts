/** Finds where a request departs from sevDesk's OpenAPI document, which `OPENAPI_FILE` names. */
import { createHash } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { routeOf } from "../../src/demo/api/router.ts";

/** Parsing the YAML takes longer than most test files, so all of them share one copy as JSON. */
async function load(file) {
  const yaml = await Deno.readTextFile(file);
  const hash = createHash("sha256").update(yaml).digest("hex").slice(0, 16);
  const cache = join(tmpdir(), `sevdesk-openapi-${hash}.json`);
  const cached = await Deno.readTextFile(cache).then(JSON.parse).catch(() => undefined);
  if (cached) return cached;
  const parsed = (await import("yaml")).parse(yaml);
  await Deno.writeTextFile(cache, JSON.stringify(parsed));
  return parsed;
}

const file = Deno.env.get("OPENAPI_FILE");
export const OPENAPI = file ? await load(file) : undefined;

function resolve(document, schema) {
  if (schema.allOf) return Object.assign({}, ...schema.allOf.map((s) => resolve(document, s)));
  if (!schema.$ref) return schema;
  return resolve(document, document.components.schemas[schema.$ref.split("/").at(-1)]);
}

function typeOf(value) {
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

function typeProblem({ type }, value) {
  const actual = typeOf(value);
  if (!type || type === actual || (type === "number" && actual === "integer")) return undefined;
  const isNumber = typeof value === "number";
  const isSpelled = typeof value === "string" && type !== "boolean" && /^-?[\d.]+$/.test(value);
  return (isNumber && type === "string") || isSpelled ? "numeric" : "type";
}

function* checkValue(document, given, value, at) {
  const schema = resolve(document, given);
  if (value === null) return schema.nullable || (yield { problem: "null", at });
  const problem = typeProblem(schema, value);
  if (problem) yield { problem, at };
  if (schema.enum && !schema.enum.map(String).includes(String(value))) {
    yield { problem: "value", at: `${at}=${value}` };
  }
  if (Array.isArray(value)) {
    // An array in place of one object is reported above; its items must still fit that object.
    for (const item of value) yield* checkValue(document, schema.items ?? schema, item, at);
  } else if (typeof value === "object") yield* checkObject(document, schema, value, at);
}

function* checkObject(document, { properties = {}, required = [] }, value, at) {
  for (const key of required) {
    if (!(key in value) && !properties[key]?.readOnly) {
      yield { problem: "missing", at: `${at}.${key}` };
    }
  }
  for (const [key, inner] of Object.entries(value)) {
    const isWritable = key in properties && !properties[key].readOnly;
    if (isWritable) yield* checkValue(document, properties[key], inner, `${at}.${key}`);
    else yield { problem: "unknown", at: `${at}.${key}` };
  }
}

/** A query value as the type that its parameter asks for, if it can be read so. */
function typed(text, { type } = {}) {
  if (type === "array") return text.split(",");
  if (type === "boolean" && /^(true|false)$/.test(text)) return text === "true";
  return (type === "integer" || type === "number") && /^-?[\d.]+$/.test(text) ? Number(text) : text;
}

function* checkQuery(document, { parameters = [] }, query) {
  const declared = parameters.filter((parameter) => parameter.in === "query");
  const properties = Object.fromEntries(declared.map(({ name, schema }) => [name, schema]));
  const required = declared.filter((parameter) => parameter.required).map(({ name }) => name);
  const values = Object.entries(query).map(([key, text]) => [key, typed(text, properties[key])]);
  yield* checkObject(document, { properties, required }, Object.fromEntries(values), "query");
}

const operations = new WeakMap();

function operationsOf(document) {
  return new Map(
    Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [
        `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, "{id}")}`,
        operation,
      ])
    ),
  );
}

/**
 * Each departure as `{ route, problem, at }`. The problem is `path`, `unknown`, `missing`, `null`,
 * `value` (outside an enum), `numeric` (a number for a string, or the reverse) or `type`. A key
 * that is only for answers counts as unknown.
 */
export function departures(document, { method, path, query = {}, body, file }) {
  const route = routeOf({ method, path });
  const operation = operations.getOrInsertComputed(document, operationsOf).get(route);
  const [content] = Object.values(operation?.requestBody?.content ?? {});
  const sent = file ? { file: file.name } : body ?? {};
  return [
    ...operation ? [] : [{ problem: "path", at: "" }],
    ...checkQuery(document, operation ?? {}, query),
    ...checkValue(document, content?.schema ?? {}, sent, "body"),
  ].map((departure) => ({ route, ...departure }));
}
