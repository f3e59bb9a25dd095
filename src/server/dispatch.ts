/** Runs one tool call. Every check that a tool must not be able to forget is made here. */
import type { CallToolResult, InputRequiredResult } from "@modelcontextprotocol/server";
import { FIXED_MS } from "../accounting/books.ts";
import { UserError } from "../core/errors.ts";
import { isObject } from "../core/json.ts";
import { hasSeveral, type Person, secretsOf } from "../core/settings.ts";
import { alarm } from "../core/sleep.ts";
import { allows } from "../core/tiers.ts";
import { CATALOGUE } from "../tools/catalogue.ts";
import type { Tool } from "../tools/tool.ts";
import { chooseCompany, companiesOf, withAccount } from "./accounts.ts";
import { normalizeArguments, parseArguments } from "./arguments.ts";
import { companyFor, createCall, timingOf } from "./company.ts";
import type { ToolEntry } from "./offer.ts";
import { errorResult, successResult } from "./result.ts";
import type { Runtime } from "./runtime.ts";
import { limitWebUrls } from "./web_urls.ts";
import type { Asker } from "./writes/asker.ts";

interface ToolRequest {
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

const isAnswer = (result: Result): result is CallToolResult => "content" in result;

const loaded = new Map<number, Promise<{ tool: Tool }>>();
/** What a kept answer counts as in the cache: the longest page. */
const KEPT_ANSWER_ROWS = 100;
const ENDED = new UserError("The call has ended.");

export async function loadTool({ position }: ToolEntry): Promise<Tool> {
  const load = CATALOGUE[position];
  if (!load) throw new Error(`The tool index is stale: the catalogue has no tool ${position}.`);
  return (await loaded.getOrInsertComputed(position, load)).tool;
}

/** The company that the call names. It is settled first, so that any error can name it too. */
function namedAccount(runtime: Runtime, { person, args }: ToolRequest): string | undefined {
  const said = ["string", "number"].includes(typeof args.account) && `${args.account}`.trim();
  if (!said || !hasSeveral(runtime.settings)) return undefined;
  return chooseCompany(runtime, person, said).name;
}

async function run(
  runtime: Runtime,
  request: ToolRequest,
  account: string | undefined,
  signal: AbortSignal,
): Promise<Result> {
  const { entry, person, progress, asker } = request;
  const { name, inputSchema } = entry.definition;
  const { account: _, ...args } = normalizeArguments(name, inputSchema, request.args);
  const tool = await loadTool(entry);
  const attached: File[] = [];
  const options = { person, signal, progress, live: tool.tier !== "read", attached };
  if (tool.tier === "read" && tool.overview && !account && hasSeveral(runtime.settings)) {
    const { readOverview } = await import("./overview.ts");
    const data = await readOverview(runtime, tool.overview, options);
    return successResult(data, attached, secretsOf(runtime.settings));
  }
  const any = entry.account === "unused" ? companiesOf(runtime, person)[0]?.name : undefined;
  const company = await companyFor(runtime, person, account ?? any);
  // An answer holds a cursor, which is bound to the person.
  const key = tool.tier === "read" && tool.lasting && JSON.stringify([name, person.name, args]);
  const kept = key && company.cache.get(key) as CallToolResult | undefined;
  if (kept) return kept;
  const call = createCall(runtime, company, options);
  if (!allows(call.tier, tool.tier)) {
    throw new UserError(
      `Cannot run ${name}: it needs tier ${tool.tier}, and you have ${call.tier}.`,
    );
  }
  if (tool.tier !== "read") {
    const { callWriteTool } = await import("./writes/flow.ts");
    return callWriteTool(runtime, { tool, args, company, call, cancelled: request.signal, asker });
  }
  const parsed = parseArguments(name, tool.input, args);
  const data = limitWebUrls(await tool.run(parsed, call), runtime.settings);
  const result = await successResult(data, attached, secretsOf(runtime.settings));
  if (key && tool.lasting?.(parsed)) {
    company.cache.set(key, result, { size: KEPT_ANSWER_ROWS, ttl: FIXED_MS });
  }
  return result;
}

/** For the log: a write's status, and nothing of the books. */
function outcomeOf({ tier }: ToolEntry, result: Result): string {
  if (!isAnswer(result)) return "asking";
  if (result.isError) return "error";
  return tier === "read"
    ? "ok"
    : `${isObject(result.structuredContent) && result.structuredContent.status}`;
}

export function callTool(
  runtime: Runtime,
  request: ToolRequest & { asker?: undefined },
): Promise<CallToolResult>;
export function callTool(runtime: Runtime, request: ToolRequest): Promise<Result>;
export async function callTool(runtime: Runtime, request: ToolRequest): Promise<Result> {
  const { callMs } = timingOf(runtime);
  const ended = new AbortController();
  const stopAlarm = alarm(callMs, () =>
    ended.abort(
      new UserError(
        `Stopped after ${callMs / 1000} s without a complete answer from sevDesk. ` +
          "Try again, or narrow the request.",
      ),
    ));
  // `AbortSignal.any` would cost a tenth of a short call, in weak references.
  const cancel = (): void => ended.abort(request.signal.reason);
  if (request.signal.aborted) cancel();
  request.signal.addEventListener("abort", cancel);
  const start = performance.now();
  let account: string | undefined;
  let result: Result;
  try {
    account = namedAccount(runtime, request);
    result = await run(runtime, request, account, ended.signal);
  } catch (error) {
    const cause = request.signal.aborted ? new UserError("The call was cancelled.") : error;
    result = errorResult(cause, secretsOf(runtime.settings));
  } finally {
    stopAlarm();
    request.signal.removeEventListener("abort", cancel);
    // Stops the requests that were running beside one that failed.
    ended.abort(ENDED);
  }
  runtime.options.log?.({
    event: "call",
    person: request.person.name,
    account,
    tool: request.entry.definition.name,
    outcome: outcomeOf(request.entry, result),
    ms: Math.round(performance.now() - start),
  });
  return account && isAnswer(result) ? withAccount(result, account) : result;
}
