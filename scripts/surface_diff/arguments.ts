/** Compares two input schemas, to any depth. */
import { isObject } from "../../src/core/json.ts";
import { code } from "../support/markdown.ts";
import { allKeys, type Change, changedKeys, type Fields, shift } from "./change.ts";

const WORDING = ["title", "description", "examples"];

function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {};
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** In doubt a change counts as breaking. */
function breaks(keyword: string, before: unknown, after: unknown): boolean {
  if (WORDING.includes(keyword)) return false;
  if (keyword === "default") return before !== undefined;
  if (after === undefined) return false;
  if (keyword === "type") return before !== "integer" || after !== "number";
  if (typeof before !== "number" || typeof after !== "number") return true;
  if (keyword.startsWith("max")) return after < before;
  return !keyword.startsWith("min") || after > before;
}

function valueChanges(before: unknown[], after: unknown[]): Change[] {
  const only = (own: unknown[], other: unknown[], verb: string, breaking: boolean): Change[] => {
    const values = own.filter((value) => !other.includes(value));
    return values.length > 0 ? [{ text: `${verb} ${values.map(code).join(", ")}`, breaking }] : [];
  };
  return [
    ...only(before, after, "no longer takes", true),
    ...only(after, before, "also takes", false),
  ];
}

function propertyChanges(before: Fields, after: Fields, path: string): Change[] {
  const [had, has] = [fieldsOf(before.properties), fieldsOf(after.properties)];
  return allKeys(had, has).flatMap((key) => {
    const inner = path ? `${path}.${key}` : key;
    const say = (text: string, breaking: boolean): Change[] => [
      { text: `${code(inner)}: ${text}`, breaking },
    ];
    const required = listOf(after.required).includes(key);
    const need = required ? "required" : "optional";
    if (!Object.hasOwn(has, key)) return say("removed", true);
    if (!Object.hasOwn(had, key)) return say(`added, ${need}`, required);
    return [
      ...listOf(before.required).includes(key) === required ? [] : say(`now ${need}`, required),
      ...argumentChanges(fieldsOf(had[key]), fieldsOf(has[key]), inner),
    ];
  });
}

export function argumentChanges(before: Fields, after: Fields, path = ""): Change[] {
  const own = changedKeys(before, after).flatMap((keyword) => {
    if (keyword === "properties" || keyword === "required") return [];
    const [was, is] = [before[keyword], after[keyword]];
    if (isObject(was) && isObject(is) && ["items", "additionalProperties"].includes(keyword)) {
      return argumentChanges(was, is, path + (keyword === "items" ? "[]" : ".*"));
    }
    const changes = keyword === "enum" && was && is
      ? valueChanges(listOf(was), listOf(is))
      : [{ text: shift(keyword, was, is), breaking: breaks(keyword, was, is) }];
    const subject = path ? code(path) : "Arguments";
    return changes.map((change) => ({ ...change, text: `${subject}: ${change.text}` }));
  });
  return [...own, ...propertyChanges(before, after, path)];
}
