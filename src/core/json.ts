/** A value that survives `JSON.stringify`. An `undefined` field is left out. */
export type Json = string | number | boolean | null | undefined | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isJsonObject(value: Json): value is JsonObject {
  return isObject(value);
}

export function isJsonArray(value: Json): value is readonly Json[] {
  return Array.isArray(value);
}

function mapValue(value: Json, change: (text: string) => string): Json {
  if (typeof value === "string") return change(value);
  if (typeof value !== "object" || value === null) return value;
  return isJsonArray(value)
    ? value.map((item) => mapValue(item, change))
    : mapStrings(value, change);
}

/** A copy of `object` with `change` applied to every string in it, keys included. */
export function mapStrings(object: JsonObject, change: (text: string) => string): JsonObject {
  const copy: Record<string, Json> = {};
  for (const key in object) {
    const value = object[key];
    if (value !== undefined) copy[change(key)] = mapValue(value, change);
  }
  return copy;
}

/** JSON with sorted keys: equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(
    value ?? null,
    (_, inner: unknown) =>
      isObject(inner)
        ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => a < b ? -1 : 1))
        : inner,
  );
}
