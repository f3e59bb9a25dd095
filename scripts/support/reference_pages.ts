/** The Markdown pages that are derived from the code. */
import type { JsonSchema } from "../../src/server/json_schema.ts";
import type { ToolEntry } from "../../src/server/offer.ts";
import type { Operation } from "../../src/sevdesk/coverage.ts";
import { table } from "./markdown.ts";

const NOTICE = "<!-- Written by `deno task generate`. Change the source instead. -->";

function typeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((word) => `\`${word}\``).join(", ");
  return schema.items ? `list of ${typeOf(schema.items)}` : schema.type ?? "";
}

function argumentRows(schema: JsonSchema, prefix: string): string[][] {
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => [
    [
      `\`${prefix}${key}\``,
      typeOf(field),
      schema.required?.includes(key) ? "yes" : "",
      field.description ?? "",
    ],
    ...argumentRows(field.items ?? field, `${prefix}${key}${field.items ? "[]" : ""}.`),
  ]);
}

function toolSection({ definition }: ToolEntry): string {
  const rows = argumentRows(definition.inputSchema, "");
  const args = rows.length
    ? table(["Argument", "Type", "Required", "Notes"], rows)
    : "No arguments.";
  return `## ${definition.name}\n\n${definition.description}\n\n${args}`;
}

export function toolsPage(index: readonly ToolEntry[]): string {
  const overview = index.map(({ definition: { name, title }, tier, toolset }) => [
    `[\`${name}\`](#${name})`,
    title,
    tier,
    toolset,
  ]);
  return [
    NOTICE,
    "# Tools",
    "A tool is offered when `SEVDESK_TIER` reaches its tier and its toolset is on. `docs` means " +
    "any of invoices, credit-notes, orders and vouchers. [Calling tools](calling-tools.md) has " +
    "the rules that all of them share.",
    table(["Tool", "Title", "Tier", "Toolset"], overview),
    ...index.map(toolSection),
  ].join("\n\n") + "\n";
}

export function coveragePage(operations: readonly Operation[]): string {
  const sections = Object.entries(Object.groupBy(operations, (row) => row.status))
    .map(([status, rows]) =>
      `## ${status[0]?.toUpperCase()}${status.slice(1)} (${rows.length})\n\n` + table(
        ["Operation", status === "covered" ? "Tools" : "Reason"],
        rows.map((row) => [`\`${row.method} ${row.path}\`${row.documented ? "" : " †"}`, row.note]),
      )
    );
  const documented = operations.filter((row) => row.documented).length;
  return [
    NOTICE,
    "# API coverage",
    `The ${documented} operations of sevDesk's API description, and the undocumented ones in use ` +
    "(†). The client refuses what is not covered. `sevdesk_coverage_get` gives the same list.",
    ...sections,
  ].join("\n\n") + "\n";
}
