import { canonicalJson } from "../../src/core/json.ts";

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

/** A Markdown code span, whatever the value holds. */
export function code(value: unknown): string {
  if (value === undefined) return "none";
  const text = (typeof value === "string" && value ? value : canonicalJson(value))
    .replace(/\s+/g, " ");
  const fence = "`".repeat(Math.max(0, ...text.match(/`+/g)?.map((run) => run.length) ?? []) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}
