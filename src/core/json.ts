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

/** A copy of `object` with `change` applied to every string in it, keys included. */
export function mapStrings(object: JsonObject, change: (text: string) => string): JsonObject {
  const visit = (value: Json): Json => {
    if (typeof value === "string") return change(value);
    if (isJsonArray(value)) return value.map(visit);
    return isJsonObject(value) ? mapStrings(value, change) : value;
  };
  return Object.fromEntries(
    Object.entries(object).filter(([, value]) => value !== undefined)
      .map(([key, value]) => [change(key), visit(value)]),
  );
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
