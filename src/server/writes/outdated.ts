/** Whether the outcome of a plan still holds, as far as the journal knows. */
import type { WriteTool } from "../../tools/tool.ts";
import { lastSteps, type LaterItem, laterItems } from "../journal/later_items.ts";
import type { StoredItem, StoredPlan } from "../journal/plans.ts";
import { StepLog } from "../journal/steps.ts";
import type { Database } from "../store/database.ts";

export interface Outdated {
  /** The tools that have changed the item's record since. */
  by: string[];
  /** One of them took the item back, and its own tool has not been at the record after that. */
  undone: boolean;
}

/** The one that an item reports on. Its other records, such as a bank line, are only used. */
function recordOf(id: string | null, records: readonly string[]): string | undefined {
  return records.find((record) => record.endsWith(`:${id}`));
}

function subjectOf({ makes }: WriteTool, { item, outcome }: StoredItem): string | undefined {
  if (!outcome?.id) return undefined;
  return makes ? `${makes}:${outcome.id}` : recordOf(outcome.id, item.records);
}

function undoes(tool: WriteTool, later: LaterItem): boolean {
  return later.status === "done" &&
    (later.recordStatus === "deleted" || Boolean(tool.undoneBy?.(later)));
}

/** By key, the items whose record a later plan has changed. */
export function outdatedItems(
  db: Database,
  tool: WriteTool,
  plan: StoredPlan,
): Map<string, Outdated> {
  const steps = lastSteps(db, plan.id);
  if (steps.size === 0) return new Map();
  const first = Math.min(...steps.values());
  const byRecord = Map.groupBy(
    laterItems(db, plan.id, first),
    ({ id, records }) => recordOf(id, records),
  );
  return new Map(plan.items.flatMap((stored): [string, Outdated][] => {
    const { key } = stored.item;
    const subject = subjectOf(tool, stored);
    const since = (subject ? byRecord.get(subject) ?? [] : [])
      .filter(({ step }) => step > (steps.get(key) ?? first));
    if (since.length === 0) return [];
    const undone = since.findLastIndex((later) => undoes(tool, later)) >
      since.findLastIndex((later) => later.tool === tool.name);
    return [[key, { by: [...new Set(since.map((later) => later.tool))], undone }]];
  }));
}

/** Whether all that the plan did has been taken back, so that doing it again doubles nothing. */
export function isUndone(db: Database, tool: WriteTool, plan: StoredPlan): boolean {
  const outdated = outdatedItems(db, tool, plan);
  return outdated.size > 0 &&
    plan.items.every(({ item: { key } }) =>
      outdated.get(key)?.undone || !new StepLog(db, plan.id, key).has("done")
    );
}
