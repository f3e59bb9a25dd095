/** Runs one tool call. Every check that a tool must not be able to forget is made here. */
import type { CallToolResult, InputRequiredResult } from "@modelcontextprotocol/server";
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
import type { Asker } from "./writes/asker.ts";

export interface ToolRequest {
  entry: ToolEntry;
  args: Record<string, unknown>;
  person: Person;
  /** Aborts when the client cancels or goes away. */
  signal: AbortSignal;
  progress?(rows: number): void;
  /** How to ask the person about a write from within the call, if there is a way. */
  asker?: Asker;
}

/** Only a request with an `asker` can end in a question. */
type Result = CallToolResult | InputRequiredResult;

export async function loadTool({ position }: ToolEntry): Promise<Tool> {
  const load = CATALOGUE[position];
  if (!load) throw new Error(`The tool index is stale: the catalogue has no tool ${position}.`);
  return (await load()).tool;
}

async function run(runtime: Runtime, request: ToolRequest, signal: AbortSignal): Promise<Result> {
  const { entry, person, progress, asker } = request;
  const { name, inputSchema } = entry.definition;
  const args = normalizeArguments(name, inputSchema, request.args);
  const [tool, company] = await Promise.all([loadTool(entry), companyFor(runtime, person)]);
  const attached: File[] = [];
  const live = tool.tier !== "read";
  const call = createCall(runtime, company, { person, signal, progress, live, attached });
  if (!allows(call.tier, tool.tier)) {
    throw new UserError(
      `Cannot run ${name}: it needs tier ${tool.tier}, and you have ${call.tier}.`,
    );
  }
  if (tool.tier !== "read") {
    const { callWriteTool } = await import("./writes/flow.ts");
    return callWriteTool(runtime, { tool, args, company, call, cancelled: request.signal, asker });
  }
  const data = await tool.run(parseArguments(name, tool.input, args), call);
  return successResult(data, attached, secretsOf(runtime.settings));
}

export function callTool(
  runtime: Runtime,
  request: ToolRequest & { asker?: undefined },
): Promise<CallToolResult>;
export function callTool(runtime: Runtime, request: ToolRequest): Promise<Result>;
export async function callTool(runtime: Runtime, request: ToolRequest): Promise<Result> {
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
    return await run(runtime, request, signal);
  } catch (error) {
    const cause = request.signal.aborted ? new UserError("The call was cancelled.") : error;
    return errorResult(cause, secretsOf(runtime.settings));
  } finally {
    clearTimeout(timer);
    // Stops the requests that were running beside one that failed.
    ended.abort(new UserError("The call has ended."));
  }
}
