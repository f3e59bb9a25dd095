/** Compares an approved plan with the one that the books give now. */
import { canonicalJson } from "../../core/json.ts";
import type { Plan, PlanItem } from "../../tools/plan.ts";
import type { StoredItem, StoredPlan } from "../journal/plans.ts";
import { proposed } from "./planning.ts";

type Fresh = Plan<unknown> & { problems: string[] };

function same(approved: PlanItem<unknown>, fresh: PlanItem<unknown>): boolean {
  return canonicalJson(approved) === canonicalJson(fresh);
}

function impossible(stored: StoredItem, { problems }: Fresh): StoredItem {
  const cause = problems.join(" ") || "It no longer belongs to this request.";
  return { ...stored, status: "failed", message: `Not applied, as the books changed. ${cause}` };
}

/**
 * The plan as it may go on when nothing has been sent yet. It stands or falls as a whole: after any
 * change all its items wait for approval again, and an invalid one stops them all.
 */
export function recheckWhole(plan: StoredPlan, fresh: Fresh): StoredPlan {
  const isOpen = ({ status }: StoredItem): boolean => status === "not_started";
  if (fresh.problems.length > 0) {
    return { ...plan, items: plan.items.map((old) => isOpen(old) ? impossible(old, fresh) : old) };
  }
  const before = new Map(plan.items.map((stored) => [stored.item.key, stored]));
  const keys = new Set(fresh.items.map(({ key }) => key));
  const holds = plan.items.every((old) => !isOpen(old) || keys.has(old.item.key)) &&
    fresh.items.every((item) => {
      const old = before.get(item.key);
      return item.done || old?.status === "skipped" || (old && same(old.item, item));
    });
  const items = fresh.items.map((item) => {
    const old = before.get(item.key);
    return old && !item.done && (holds || old.status === "skipped") ? old : proposed(item);
  });
  if (holds) return { ...plan, items };
  return { ...plan, items, warnings: fresh.warnings ?? [], extra: fresh.extra };
}

/**
 * The plan as it may go on after an interruption. What it has applied already shows up in `fresh`
 * as problems and warnings, so each item that never started is judged on its own and without them.
 */
export function recheckRest(plan: StoredPlan, fresh: Fresh): StoredPlan {
  const now = new Map(fresh.items.map((item) => [item.key, item]));
  const items = plan.items.map((old) => {
    if (old.status !== "not_started") return old;
    const item = now.get(old.item.key);
    if (!item) return impossible(old, fresh);
    return same({ ...old.item, warnings: [] }, { ...item, warnings: [] }) ? old : proposed(item);
  });
  return { ...plan, items };
}
