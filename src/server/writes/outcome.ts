/** Reports what became of a plan that no longer waits for a person. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { minuteAt } from "../../core/day.ts";
import { secretsOf } from "../../core/settings.ts";
import { type StoredItem, type StoredPlan, updatePlan } from "../journal/plans.ts";
import { canResume, leftTraces } from "./earlier.ts";
import type { WriteJob } from "./job.ts";
import { type Outdated, outdatedItems } from "./outdated.ts";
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

const OUTDATED = "Later calls have changed the records of the items marked outdated, so these " +
  "show what held then, and this call has not done them again. Read those records before you " +
  "report on them. If one is to be done again, make a call with it alone and a new idempotencyKey.";

function marked(stored: StoredItem, change: Outdated | undefined): StoredItem {
  if (!change || !stored.outcome) return stored;
  const outdated = `${change.undone ? "Undone" : "Changed"} since, by ${change.by.join(", ")}.`;
  return { ...stored, outcome: { ...stored.outcome, outdated } };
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
  const repeats = tool.effect === "repeats";
  const outdated = untouched && repeats ? outdatedItems(db, tool, plan) : undefined;
  const stale = outdated?.size ? OUTDATED : undefined;
  const next = [nextStep(job, plan, status), stale].filter(Boolean).join(" ") || undefined;
  const items = plan.items.map((stored) => marked(stored, outdated?.get(stored.item.key)));
  return await writeResult(runtime, {
    status,
    action: tool.title,
    plan: { ...plan, items },
    brief: running || replayed || plan.via === "page" || plan.items.length > 1,
    fields: { replayed: replayed || undefined, outdated: stale && true, next },
    warnings: untouched && !running ? [ageWarning(found, replayed, repeats)] : [],
  }, desk.files.get(plan.id));
}
