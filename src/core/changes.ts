import { canonicalJson, type Json, type JsonObject } from "./json.ts";

/** One field of a record, before and after a write. */
export type Change = { field: string; old: Json; new: Json };

export function changesBetween(before: JsonObject, after: JsonObject): Change[] {
  return Object.keys({ ...after, ...before })
    .map((field) => ({ field, old: before[field] ?? null, new: after[field] ?? null }))
    .filter((change) => canonicalJson(change.old) !== canonicalJson(change.new));
}
