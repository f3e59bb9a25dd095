/**
 * Edits `{"KEY": {"NAME": …}}` and leaves every comment outside that member. The library's `modify`
 * reflows the lines around an edit, and deletes the comments beside a member that it removes.
 */
import { applyEdits, createScanner, type Edit, findNodeAtLocation, type Node } from "jsonc-parser";
import { parseJsonc } from "../config/jsonc.ts";

const endOf = (node: Node): number => node.offset + node.length;

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Replaces the member, or adds it as the last. `text` must parse, and have no BOM. */
export function withMember(text: string, key: string, name: string, value: object): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lineAt = (depth: number): string => eol + indent.repeat(depth);
  const layOut = (inner: object, depth: number): string =>
    JSON.stringify(inner, null, indent).replaceAll("\n", lineAt(depth));
  const { root } = parseJsonc("", text);
  if (!root) return `${text.trim() && text + eol}${layOut({ [key]: { [name]: value } }, 0)}${eol}`;
  const old = findNodeAtLocation(root, [key, name]);
  if (old) return applyEdits(text, [{ ...old, content: layOut(value, 2) }]);

  const group = findNodeAtLocation(root, [key]);
  const [parent, member, inner, depth] = group
    ? [group, name, value, 2]
    : [root, key, { [name]: value }, 1];
  const brace = endOf(parent) - 1;
  const head = text.slice(0, brace).trimEnd();
  const blank = text.slice(head.length, brace);
  const added = `${head}${lineAt(depth)}${JSON.stringify(member)}: ${layOut(inner, depth)}` +
    `${blank.includes("\n") ? blank : lineAt(depth - 1)}${text.slice(brace)}`;
  const last = parent.children?.at(-1);
  if (!last || commaAfter(text, last) !== undefined) return added;
  return applyEdits(added, [{ offset: endOf(last), length: 0, content: "," }]);
}

export function withoutMember(text: string, key: string, name: string): string {
  const { root } = parseJsonc("", text);
  const member = root && findNodeAtLocation(root, [key, name])?.parent;
  if (!member) return text;
  const cut = (offset: number, end: number): Edit => ({
    offset,
    length: end - offset,
    content: "",
  });
  const previous = member.parent?.children?.findLast(({ offset }) => offset < member.offset);
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  // Its line goes too, unless something else would move up from it, perhaps into a comment.
  const isAlone = /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const start = isAlone ? text.slice(0, member.offset).trimEnd().length : member.offset;
  const edits = comma === undefined ? [] : [cut(comma, comma + 1)];
  return applyEdits(text, [cut(start, endOf(member)), ...edits]);
}
