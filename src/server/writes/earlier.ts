/** Decides whether a call means a plan that the journal already has. */
import { DAY_MS } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import type { WriteTool } from "../../tools/tool.ts";
import {
  type CallIdentity,
  latestPlan,
  reread,
  type StoredPlan,
  updatePlan,
} from "../journal/plans.ts";
import { hadEffect } from "../journal/steps.ts";
import { isUnfinished } from "./apply.ts";
import { isWaiting } from "./decision.ts";
import type { Desk } from "./desk.ts";
import type { Job } from "./job.ts";
import { isUndone } from "./outdated.ts";

/** Whether the plan changed the books, or may have. */
export function leftTraces({ db }: Desk, plan: StoredPlan): boolean {
  return hadEffect(db, plan.id) ||
    plan.items.some(({ status, item }) => status === "done" && !item.done);
}

/** Whether an identical call takes up what a finished plan left open. */
export function canResume(plan: StoredPlan, tool: WriteTool, now: number): boolean {
  // Where the books show the wanted state, a new plan settles an unknown item better.
  const settled = tool.effect === "converges" && plan.reportedAt !== null;
  return plan.state === "finished" && now < (plan.decidedAt ?? 0) + DAY_MS &&
    plan.items.some((stored) => isUnfinished(stored) && !(settled && stored.status === "unknown"));
}

/** Lets a finished plan go on under its approval, if it can. */
export function reopen({ desk: { db, runtime }, tool }: Job, found: StoredPlan): StoredPlan {
  return db.transaction(() => {
    if (canResume(reread(db, found), tool, runtime.now())) {
      updatePlan(db, found.id, { state: "approved", reportedAt: null });
    }
    return reread(db, found);
  });
}

function stillAnswers(desk: Desk, plan: StoredPlan, tool: WriteTool, keyed: boolean): boolean {
  const now = desk.runtime.now();
  if (plan.state === "approved" || isWaiting(plan, now) || canResume(plan, tool, now)) return true;
  const endedAt = plan.finishedAt ?? plan.decidedAt ?? plan.plannedAt;
  const unreported = plan.reportedAt === null;
  if (tool.effect === "converges" || !leftTraces(desk, plan)) {
    return plan.state !== "pending" && unreported && now < endedAt + DAY_MS;
  }
  if (keyed || plan.reportedAt === null) return true;
  return plan.items.some(({ status }) => status === "unknown") ||
    (now < plan.reportedAt + DAY_MS && !isUndone(desk.db, tool, plan));
}

/** The plan that this call polls, resumes or replays; none if it is to be planned afresh. */
export function earlierPlan(
  desk: Desk,
  call: CallIdentity,
  tool: WriteTool,
): StoredPlan | undefined {
  const plan = latestPlan(desk.db, call);
  if (!plan || !stillAnswers(desk, plan, tool, call.idempotencyKey !== null)) return undefined;
  if (plan.argsHash === call.argsHash) return plan;
  throw new UserError(
    `Cannot run ${tool.name}: idempotencyKey "${call.idempotencyKey}" was already used with ` +
      `other arguments, for ${plan.tool}. Repeat those arguments for its outcome, or use a new key.`,
  );
}
