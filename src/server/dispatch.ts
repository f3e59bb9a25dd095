/** Runs one tool call. Every check that a tool must not be able to forget is made here. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { UserError } from "../core/errors.ts";
import { type Person, secretsOf } from "../core/settings.ts";
import { allows } from "../core/tiers.ts";
import { TIMING } from "../sevdesk/client.ts";
import { CATALOGUE } from "../tools/catalogue.ts";
import type { Tool } from "../tools/tool.ts";
import { normalizeArguments, parseArguments } from "./arguments.ts";
import { companyFor, createCall } from "./company.ts";
import type { ToolEntry } from "./offer.ts";
import { errorResult, successResult } from "./result.ts";
import type { Runtime } from "./runtime.ts";

export interface ToolRequest {
  entry: ToolEntry;
  args: Record<string, unknown>;
  person: Person;
  /** Aborts when the client cancels or goes away. */
  signal: AbortSignal;
  progress?(rows: number): void;
}

export async function loadTool({ position }: ToolEntry): Promise<Tool> {
  const load = CATALOGUE[position];
  if (!load) throw new Error(`The tool index is stale: the catalogue has no tool ${position}.`);
  return (await load()).tool;
}

async function run(runtime: Runtime, request: ToolRequest): Promise<CallToolResult> {
  const { entry, person, signal, progress } = request;
  const { name, inputSchema } = entry.definition;
  const args = normalizeArguments(name, inputSchema, request.args);
  const [tool, company] = await Promise.all([loadTool(entry), companyFor(runtime, person)]);
  const files: File[] = [];
  const call = createCall(runtime, company, {
    person,
    signal,
    progress,
    live: tool.tier !== "read",
    attach: (file) => {
      files.push(file);
      return Promise.resolve(undefined);
    },
  });
  if (!allows(call.tier, tool.tier)) {
    throw new UserError(
      `Cannot run ${name}: it needs tier ${tool.tier}, and you have ${call.tier}.`,
    );
  }
  if (tool.tier !== "read") throw new UserError(`Cannot run ${name}: this server only reads.`);
  const data = await tool.run(parseArguments(name, tool.input, args), call);
  return successResult(data, files, secretsOf(runtime.settings));
}

export async function callTool(runtime: Runtime, request: ToolRequest): Promise<CallToolResult> {
  const callMs = runtime.options.timing?.callMs ?? TIMING.callMs;
  const ended = new AbortController();
  const timer = setTimeout(() =>
    ended.abort(
      new UserError(
        `Stopped after ${callMs / 1000} s without a complete answer from sevDesk. ` +
          "Try again, or narrow the request.",
      ),
    ), callMs);
  const signal = AbortSignal.any([request.signal, ended.signal]);
  try {
    return await run(runtime, { ...request, signal });
  } catch (error) {
    const cause = request.signal.aborted ? new UserError("The call was cancelled.") : error;
    return errorResult(cause, secretsOf(runtime.settings));
  } finally {
    clearTimeout(timer);
    // Stops the requests that were running beside one that failed.
    ended.abort(new UserError("The call has ended."));
  }
}
