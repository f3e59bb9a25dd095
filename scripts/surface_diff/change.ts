import { canonicalJson } from "../../src/core/json.ts";

export type Fields = Record<string, unknown>;

export interface Change {
  text: string;
  /** A call that worked may now fail or mean something else, or a tool may do more than before. */
  breaking: boolean;
}

export function allKeys(before: Fields, after: Fields): string[] {
  return Object.keys({ ...before, ...after });
}

export function changedKeys(before: Fields, after: Fields): string[] {
  return allKeys(before, after)
    .filter((key) => canonicalJson(before[key]) !== canonicalJson(after[key]));
}

/** A Markdown code span, whatever the value holds. */
export function code(value: unknown): string {
  if (value === undefined) return "none";
  const text = (typeof value === "string" && value ? value : canonicalJson(value))
    .replace(/\s+/g, " ");
  const fence = "`".repeat(Math.max(0, ...text.match(/`+/g)?.map((run) => run.length) ?? []) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

export function shift(key: string, before: unknown, after: unknown): string {
  return `${key} ${code(before)} → ${code(after)}`;
}
