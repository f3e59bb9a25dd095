/** Runs the tool through the same dispatch and in the same sandbox as a client's, and prints. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { HOUR_MS } from "../../core/day.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { dropFileAccess } from "../../core/permissions.ts";
import { render } from "../../core/render.ts";
import { OWNER, type Settings } from "../../core/settings.ts";
import type { Files } from "../../files/files.ts";
import { callTool } from "../../server/dispatch.ts";
import { findTool } from "../../server/find_tool.ts";
import type { ToolEntry } from "../../server/offer.ts";
import { openRuntime, type Runtime } from "../../server/runtime.ts";
import { printRendered } from "../columns.ts";
import { EXIT } from "../exit.ts";
import { endRequested } from "../shutdown.ts";
import { hasTerminal } from "../terminal.ts";
import { attachmentsOf, saveAll } from "./attachments.ts";
import { terminalAsker } from "./terminal_asker.ts";

/** No client gives up on this call, and a person may take their time over a preview. */
const TIMING = { formMs: HOUR_MS, applyMs: 23 * HOUR_MS, callMs: 24 * HOUR_MS };

const NO_TERMINAL = "Nothing was changed: without a terminal, call only previews. Run it at a " +
  "terminal to approve it.";

const WRITE_EXITS: Readonly<Record<string, number>> = {
  done: EXIT.ok,
  dry_run: EXIT.ok,
  declined: EXIT.notApplied,
};

interface Output {
  json: boolean;
  saving?: Files;
}

/** Every write is put to the person, whatever `SEVDESK_CONFIRM` spares them in a client. */
function forWriting(settings: Settings): Settings {
  return { ...settings, confirm: "all", dryRun: settings.dryRun || !hasTerminal() };
}

async function dispatch(
  runtime: Runtime,
  name: string,
  args: Record<string, unknown>,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const entry = findTool(runtime, name);
  if (typeof entry === "string") return { isError: true, content: [{ type: "text", text: entry }] };
  const asker = terminalAsker(runtime);
  // Only an asker of an MCP client can end a call with a question.
  return await callTool(runtime, { entry, args, person: OWNER, signal, asker }) as CallToolResult;
}

function showFailure({ content, structuredContent }: CallToolResult, { json }: Output): void {
  const error = content.map((block) => block.type === "text" ? block.text : "").join("");
  console.error(`sevdesk-mcp: ${error}`);
  if (json) console.log(JSON.stringify(structuredContent ?? { error }, null, 2));
}

async function show(result: CallToolResult, data: JsonObject, output: Output): Promise<void> {
  const { json, saving } = output;
  const found = attachmentsOf(result, data);
  const saved = saving && await orProblem(() => saveAll(saving, found));
  const unsaved = found.map(({ name, base64 }) =>
    json ? { name, base64 } : { name, path: saving ? "not saved" : "not saved: add --save DIR" }
  );
  const attachments = Array.isArray(saved) ? saved : unsaved;
  const shown = found.length > 0 ? { ...data, attachments } : data;
  if (json) console.log(JSON.stringify(shown, null, 2));
  // The person has just seen the preview of a write that they were asked about.
  else printRendered(render(data.status === "dry_run" ? shown : { ...shown, preview: undefined }));
  // Only now, so that the outcome of a write is never lost to a file that cannot be saved.
  if (saved instanceof UserError) throw saved;
}

/** Gives the exit code. */
export async function runTool(
  { definition: { name }, tier }: ToolEntry,
  args: Record<string, unknown>,
  settings: Settings,
  { json, save }: { json: boolean; save?: string },
): Promise<number> {
  const writes = tier !== "read";
  const runtime = await openRuntime(writes ? forWriting(settings) : settings, {
    timing: TIMING,
    lazyParser: true,
  });
  try {
    const ended = new AbortController();
    // A write that is under way gets to finish its step.
    if (writes) endRequested().then(() => ended.abort());
    const saving = save
      ? (await import("./saving.ts")).openSaving(runtime, save, ended.signal)
      : undefined;
    const output = { json, saving };
    dropFileAccess();
    const result = await dispatch(runtime, name, args, ended.signal);
    if (result.isError) {
      showFailure(result, output);
      if (!ended.signal.aborted) return EXIT.failed;
      console.error("Part of it may have been applied: see `sevdesk-mcp journal`.");
      return EXIT.incomplete;
    }
    const data = result.structuredContent as JsonObject;
    const wantsPreview = settings.dryRun || /^true$/i.test(String(args.dryRun));
    const unasked = writes && data.status === "dry_run" && !wantsPreview;
    await show(result, unasked ? { ...data, next: NO_TERMINAL } : data, output);
    if (unasked) return EXIT.notApplied;
    return writes ? WRITE_EXITS[String(data.status)] ?? EXIT.incomplete : EXIT.ok;
  } finally {
    await runtime.close();
  }
}
