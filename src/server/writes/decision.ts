/** The one place where a plan becomes approved, however the person was asked. */
import { DAY_MS } from "../../core/day.ts";
import { reread, type StoredPlan, updateItem, updatePlan } from "../journal/plans.ts";
import { startedItems } from "../journal/steps.ts";
import type { Desk } from "./desk.ts";

export interface Decision {
  /** The revision that the person was shown. */
  revision: number;
  by: string;
  /** For the journal: `form`, `page`, or `setting` where none was needed. */
  via: string;
  /** Whether the item at this position is approved. */
  ticked(position: number): boolean;
}

export function isWaiting(plan: StoredPlan, now: number): boolean {
  return plan.state === "pending" && now < plan.plannedAt + DAY_MS;
}

/** Records the decision unless the plan has had one, has changed or has expired. */
export function decide({ db, runtime }: Desk, shown: StoredPlan, decision: Decision): StoredPlan {
  return db.transaction(() => {
    const plan = reread(db, shown);
    const now = runtime.now();
    if (!isWaiting(plan, now) || plan.revision !== decision.revision) return plan;
    let approved = false;
    plan.items.forEach(({ item, status }, position) => {
      if (status !== "pending") return;
      const ticked = decision.ticked(position);
      approved ||= ticked;
      updateItem(db, plan.id, item.key, { status: ticked ? "not_started" : "skipped" });
    });
    const state = approved ? "approved" : "declined";
    // Declining the changed rest of a plan must not lose what it has applied.
    if (approved || startedItems(db, plan.id).size === 0) {
      updatePlan(db, plan.id, { state, decidedAt: now, decidedBy: decision.by, via: decision.via });
    } else updatePlan(db, plan.id, { state: "finished", finishedAt: now });
    return reread(db, plan);
  });
}
