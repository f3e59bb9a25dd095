import type * as z from "zod";
import type { JsonObject } from "../core/json.ts";
import type { Tier } from "../core/tiers.ts";
import type { DocumentKind, Toolset } from "../core/toolsets.ts";
import type { Call } from "./call.ts";
import type { Chart } from "./chart.ts";
import type { LaterChange, Outcome, Plan, Steps } from "./plan.ts";

interface Described<Input extends z.ZodObject> {
  name: `sevdesk_${string}`;
  title: string;
  /** `docs`: offered while any value of its `kind` argument is. */
  toolset: Toolset | "docs";
  /** What comes back, and which neighbour to use instead. The tier is added to it. */
  description: string;
  input: Input;
}

/** What a tool answers when there are several companies and the call names none. */
export interface Overview {
  row(call: Call): Promise<JsonObject>;
  /** What the columns mean. */
  basis: string;
}

interface ReadTool<Input extends z.ZodObject = z.ZodObject> extends Described<Input> {
  tier: "read";
  /** Drawn from the result in clients that support MCP Apps. */
  chart?: Chart;
  overview?: Overview;
  /** Its answer is the same for every company, so a call need not name one. */
  readsNoCompany?: true;
  /** Whether the answer rests only on tables that no user can edit, so that it may be kept. */
  lasting?(args: z.output<Input>): boolean;
  /** The result is `structuredContent`; the server renders the text from it. */
  run(args: z.output<Input>, call: Call): Promise<JsonObject>;
}

export interface WriteTool<Input extends z.ZodObject = z.ZodObject, Data = unknown>
  extends Described<Input> {
  tier: Exclude<Tier, "read">;
  /** The German title on the approval page. */
  germanTitle: string;
  /** German for the keys and status words of its previews that the page does not know. */
  german?: Readonly<Record<string, string>>;
  /**
   * What a second identical call would do. `repeats`: create, send or pay again, so the tool takes
   * `idempotencyKey` and replays. `converges`: find the wanted state, so it plans afresh.
   */
  effect: "repeats" | "converges";
  /** The kind of the record that an outcome's id names, where a plan cannot list it in `records`. */
  makes?: DocumentKind | "contact" | "part";
  /** Whether a later change takes an item back, as deleting its record always does. */
  undoneBy?(change: LaterChange): boolean;
  /** Whether it can overwrite, remove or lock something, in the worst case. */
  destructive: boolean;
  /** Reads only, and gives the same plan for the same arguments, books and `call.today`. */
  plan(args: z.output<Input>, call: Call): Promise<Plan<Data>>;
  /** Applies one approved item and reads it back. Runs again from the top after a crash. */
  apply(data: Data, steps: Steps): Promise<Outcome>;
}

export type Tool = ReadTool | WriteTool;

/** A tool's module is loaded on its first call, which keeps the start short. */
export type ToolLoader = () => Promise<{ tool: Tool }>;

export function readTool<Input extends z.ZodObject>(tool: Omit<ReadTool<Input>, "tier">): ReadTool {
  return { ...tool, tier: "read" };
}

/** The server adds `dryRun` and `idempotencyKey` to the input, and handles both. */
export function writeTool<Input extends z.ZodObject, Data>(
  tool: WriteTool<Input, Data>,
): WriteTool {
  return tool;
}
