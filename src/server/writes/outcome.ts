/** Reports what became of a plan that no longer waits for a person. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { minuteAt } from "../../core/day.ts";
import { secretsOf } from "../../core/settings.ts";
import { type StoredPlan, updatePlan } from "../journal/plans.ts";
import { canResume, leftTraces } from "./earlier.ts";
import type { WriteJob } from "./job.ts";
import { refusalResult, statusOf, writeResult, type WriteStatus } from "./report.ts";

function nextStep(
  { tool, desk }: WriteJob,
  plan: StoredPlan,
  status: WriteStatus,
): string | undefined {
  if (status === "running") {
    return "Approved and under way. Repeat the identical call for the outcome.";
  }
  if (status === "declined") return "The person did not approve it, and nothing was changed.";
  if (status === "unknown") {
    return "Do not send the unknown items again before the person has checked them in sevDesk, " +
      "as each message says. Repeating the identical call is safe.";
  }
  if (status === "done") return undefined;
  return canResume(plan, tool, desk.runtime.now())
    ? "Repeat the identical call to finish the items that are interrupted or not started."
    : "Only the items marked done were applied in full. The person left out those skipped; " +
      "for a failed one, see its message and make a new call with that item alone.";
}

function ageWarning(plan: StoredPlan, replayed: boolean, repeats: boolean): string {
  const when = minuteAt(plan.finishedAt ?? plan.plannedAt);
  if (!replayed) return `This is the outcome of the plan that was applied on ${when}.`;
  return `Replayed: this call was already applied on ${when}, and nothing was sent twice.` +
    (repeats ? " To do it again on purpose, pass a new idempotencyKey." : "");
}

/** `found` is the plan as it stood when the call began. */
export async function reportOutcome(
  job: WriteJob,
  plan: StoredPlan,
  found: StoredPlan,
): Promise<CallToolResult> {
  const { desk, tool } = job;
  const { db, runtime } = desk;
  const running = plan.state === "approved";
  const status = running
    ? "running"
    : plan.state === "declined"
    ? "declined"
    : statusOf(plan.items);
  if (!running && plan.reportedAt === null) updatePlan(db, plan.id, { reportedAt: runtime.now() });
  if (status === "partial" && !leftTraces(desk, plan)) {
    const lead =
      `${tool.name} changed nothing for ${plan.title}. Once the cause is gone, repeat it.`;
    const causes = [...new Set(plan.items.flatMap(({ message }) => message ?? []))];
    if (causes.length > 0) {
      return refusalResult(lead, causes, plan.extra, secretsOf(runtime.settings));
    }
  }
  const untouched = found.state === "finished" &&
    found.items.every((old, index) => old.status === plan.items[index]?.status);
  const replayed = untouched && found.reportedAt !== null;
  return await writeResult(runtime, {
    status,
    action: tool.title,
    plan,
    brief: running || replayed || plan.via === "page" || plan.items.length > 1,
    fields: { replayed: replayed || undefined, next: nextStep(job, plan, status) },
    warnings: untouched && !running ? [ageWarning(found, replayed, tool.effect === "repeats")] : [],
  }, desk.files.get(plan.id));
}
