import type { CallToolResult, InputRequiredResult } from "@modelcontextprotocol/server";
import type { Person } from "../../core/settings.ts";
import type { Call } from "../../tools/call.ts";
import type { WriteTool } from "../../tools/tool.ts";
import type { Company } from "../company.ts";
import type { StoredPlan } from "../journal/plans.ts";
import type { Asker } from "./asker.ts";
import type { Desk } from "./desk.ts";

/** Who applies a plan, with what and where. */
export interface Job {
  desk: Desk;
  tool: WriteTool;
  company: Company;
  person: Person;
}

export interface WriteRequest {
  tool: WriteTool;
  /** Normalized, and with `dryRun` and `idempotencyKey`. */
  args: Record<string, unknown>;
  company: Company;
  /** Its signal also aborts when the call's time is up. */
  call: Call;
  /** Aborts only when the client cancels. */
  cancelled: AbortSignal;
  asker?: Asker;
}

export type WriteJob = Job & WriteRequest;
export type WriteResult = CallToolResult | InputRequiredResult;

/** Either the call goes on with the plan, or it ends here. */
export type Stage = { plan: StoredPlan } | { result: WriteResult };
