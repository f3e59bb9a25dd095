import { canonicalJson } from "../../src/core/json.ts";
import { code } from "../support/markdown.ts";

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

export function shift(key: string, before: unknown, after: unknown): string {
  return `${key} ${code(before)} → ${code(after)}`;
}
