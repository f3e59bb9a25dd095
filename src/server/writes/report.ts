/** The result of a write. It is shortened until it fits: an applied plan must never fail to report. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { UserError } from "../../core/errors.ts";
import { isJsonArray, type JsonObject, mapStrings } from "../../core/json.ts";
import { render } from "../../core/render.ts";
import { secretsOf } from "../../core/settings.ts";
import { truncate } from "../../core/text.ts";
import type { PlanContent, StoredItem } from "../journal/plans.ts";
import {
  cleanResult,
  errorResult,
  MAX_RESULT_CHARS,
  resultSize,
  successResult,
} from "../result.ts";
import type { Runtime } from "../runtime.ts";
import { limitWebUrls } from "../web_urls.ts";
import { type Depth, previewOf, warningsOf } from "./preview.ts";

export type WriteStatus =
  | "done"
  | "dry_run"
  | "approval_pending"
  | "running"
  | "declined"
  | "partial"
  | "unknown";

interface Report {
  status: WriteStatus;
  /** The tool's title. */
  action: string;
  plan: PlanContent;
  /** What the server adds: `approvalUrl`, `next`, `replayed`. They are never shortened. */
  fields?: JsonObject;
  warnings?: string[];
  /** Rows without details: an earlier result had them, or a whole batch has been decided on. */
  brief?: boolean;
}

interface Cut {
  depth: Depth;
  /** The longest text and the longest list. */
  text: number;
  list: number;
  /** Whether items keep more than their id and status. */
  facts: boolean;
}

const WHOLE: Cut = { depth: "details", text: Infinity, list: Infinity, facts: true };
const BAREST: Cut = { depth: "none", text: 100, list: 5, facts: false };
const CUTS: readonly Cut[] = [
  WHOLE,
  { depth: "details", text: 1000, list: 200, facts: true },
  { depth: "rows", text: 1000, list: 200, facts: true },
  { depth: "rows", text: 200, list: 20, facts: true },
  { depth: "none", text: 200, list: 20, facts: true },
  { depth: "none", text: 200, list: 20, facts: false },
];

const SHORTENED = "Shortened to fit: some details are left out here. The approval page and " +
  "`sevdesk-mcp journal` have every item.";

export function statusOf(items: readonly StoredItem[]): "done" | "partial" | "unknown" {
  if (items.some(({ status }) => status === "unknown")) return "unknown";
  return items.every(({ status }) => status === "done") ? "done" : "partial";
}

function itemResult({ item, status, outcome, message }: StoredItem, facts: boolean): JsonObject {
  const { id = item.row.id ?? null, status: recordStatus, ...rest }: JsonObject = outcome ?? {};
  if (!facts) return { id, status };
  const key = status === "done" ? undefined : item.key;
  return { id, status, key, recordStatus, ...rest, unchanged: item.done && true, message };
}

function shorten(object: JsonObject, { text, list }: Cut): JsonObject {
  const cut = JSON.stringify(
    object,
    (_, value) => isJsonArray(value) ? value.slice(0, list) : value,
  );
  return mapStrings(JSON.parse(cut), (value) => truncate(value, text));
}

function compose(
  { status, action, plan, fields, warnings = [], brief }: Report,
  cut: Cut,
): JsonObject {
  const depth = brief && cut.depth === "details" ? "rows" : cut.depth;
  const { items: rows, ...summary } = previewOf(action, plan, depth);
  const each = (list: readonly JsonObject[]): JsonObject[] => list.map((row) => shorten(row, cut));
  const ofPlan = warningsOf(plan).slice(0, cut.list).map((text) => truncate(text, cut.text));
  const messages = cut.facts ? [] : [...new Set(plan.items.flatMap((item) => item.message ?? []))];
  // Hundreds of items that were already as wanted may stand beside those to change.
  const items = cut === BAREST ? plan.items.filter(({ item }) => !item.done) : plan.items;
  return {
    status,
    company: plan.title,
    ...fields,
    ...shorten(plan.extra ?? {}, cut),
    items: each(items.map((stored) => itemResult(stored, cut.facts))),
    preview: { ...shorten(summary, cut), items: rows && each(rows as JsonObject[]) },
    warnings: [
      ...warnings,
      ...ofPlan,
      ...messages.slice(0, cut.list).map((text) => truncate(text, 600)),
      ...cut === WHOLE ? [] : [SHORTENED],
    ],
  };
}

export function writeResult(
  { settings }: Runtime,
  report: Report,
  files: readonly File[] = [],
): Promise<CallToolResult> {
  const secrets = secretsOf(settings);
  const fitting = CUTS.values().map((cut) =>
    cleanResult(limitWebUrls(compose(report, cut), settings), secrets)
  )
    .find((result) => resultSize(result) <= MAX_RESULT_CHARS);
  return successResult(fitting ?? compose(report, BAREST), files, secrets);
}

/** An error that names every one of `problems`, and still carries the tool's own fields. */
export function refusalResult(
  lead: string,
  problems: readonly string[],
  extra: JsonObject = {},
  secrets: readonly string[],
): CallToolResult {
  const room = Math.floor(MAX_RESULT_CHARS * 0.8 / problems.length);
  const data = cleanResult({
    error: lead,
    problems: problems.map((problem) => truncate(problem, Math.max(room, 40))).slice(0, 1000),
    ...resultSize(extra) < MAX_RESULT_CHARS * 0.1 ? extra : shorten(extra, BAREST),
  }, secrets);
  return { ...errorResult(new UserError(render(data)), secrets), structuredContent: data };
}
