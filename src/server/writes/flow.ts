/** A call of a write tool: plan, approve, apply, report. Repeating the call picks it up anywhere. */
import * as z from "zod";
import { within } from "../../core/sleep.ts";
import { parseArguments } from "../arguments.ts";
import { writeFields } from "../describe.ts";
import { reread, type StoredPlan } from "../journal/plans.ts";
import type { Runtime } from "../runtime.ts";
import { ensureRun } from "./apply.ts";
import { seekApproval } from "./approval.ts";
import { isWaiting } from "./decision.ts";
import { deskOf } from "./desk.ts";
import { reopen } from "./earlier.ts";
import type { WriteJob, WriteRequest, WriteResult } from "./job.ts";
import { reportOutcome } from "./outcome.ts";
import { openPlan, previewOnly } from "./proposal.ts";

const OWN_FIELDS = z.object(writeFields);

/** Waits for the plan to be applied, for as long as a call may last. */
async function watch(job: WriteJob, plan: StoredPlan): Promise<StoredPlan> {
  const { desk, call, cancelled } = job;
  const run = ensureRun(job, plan);
  const tell = (): void => call.progress(1);
  run.watchers.add(tell);
  await within(desk.timing.applyMs, run.ended, call.signal, desk.closing);
  run.watchers.delete(tell);
  if (cancelled.aborted) run.stop.abort();
  cancelled.throwIfAborted();
  return reread(desk.db, plan);
}

async function advance(job: WriteJob, found: StoredPlan): Promise<WriteResult> {
  const { desk } = job;
  let plan = reopen(job, found);
  // A plan whose records changed comes back from being applied, to be asked about again.
  do {
    if (isWaiting(plan, desk.runtime.now())) {
      const sought = await seekApproval(job, plan);
      if ("result" in sought) return sought.result;
      plan = sought.plan;
    }
    if (plan.state === "approved") plan = await watch(job, plan);
  } while (isWaiting(plan, desk.runtime.now()));
  return reportOutcome(job, plan, found);
}

export function callWriteTool(runtime: Runtime, request: WriteRequest): Promise<WriteResult> {
  const { dryRun, idempotencyKey } = parseArguments(request.tool.name, OWN_FIELDS, request.args);
  const { dryRun: _, idempotencyKey: __, ...args } = request.args;
  if (dryRun || runtime.settings.dryRun) return previewOnly(runtime, { ...request, args });
  const desk = deskOf(runtime);
  const job = { ...request, args, desk, person: request.call.person };
  return desk.hold(async () => {
    const opened = await openPlan(job, idempotencyKey ?? null);
    return "result" in opened ? opened.result : await advance(job, opened.plan);
  });
}
