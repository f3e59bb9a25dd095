/** JSON files that people edit: comments and trailing commas are fine. */
import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { UserError } from "../core/errors.ts";
import { isObject } from "../core/json.ts";

export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, "");
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** An empty file has no `root`. The error names the line and quotes nothing: it may hold secrets. */
export function parseJsonc(path: string, text: string): { root?: Node; value: unknown } {
  const errors: ParseError[] = [];
  const root = parseTree(withoutBom(text), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  const [error] = errors;
  if (!error) return { root, value: root && getNodeValue(root) };
  throw new UserError(
    `${path} is not valid JSON: ${printParseErrorCode(error.error)} in line ` +
      `${lineAt(withoutBom(text), error.offset)}; correct it.`,
  );
}

/** The members of an object that an environment could hold. */
export function stringsOf(value: unknown): Record<string, string> {
  return Object.fromEntries(
    Object.entries(isObject(value) ? value : {})
      .filter(([, inner]) => ["string", "number", "boolean"].includes(typeof inner))
      .map(([name, inner]) => [name, String(inner)]),
  );
}
