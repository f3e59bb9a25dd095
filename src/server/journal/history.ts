/** Who changed what, and when. */
import { dayAt, minuteAt } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Database } from "../store/database.ts";
import { reread, type StoredItem, type StoredPlan } from "./plans.ts";
import { StepLog } from "./steps.ts";

export interface HistoryFilter {
  company?: string;
  person?: string;
  period?: Period;
}

export interface Change extends JsonObject {
  item: JsonObject;
  outcome?: JsonObject;
  requests: JsonObject[];
}

function changeOf(db: Database, plan: StoredPlan, stored: StoredItem): Change[] {
  const { item, outcome, message } = stored;
  const steps = new StepLog(db, plan.id, item.key).all();
  // An export is done without a request that changes the books.
  if (steps.length === 0 && (stored.status !== "done" || item.done)) return [];
  // The process that knew better may have died.
  const inDoubt = steps.some(({ state }) => state === "started");
  const status = stored.status === "not_started" ? "interrupted" : stored.status;
  return [{
    when: minuteAt(steps.at(-1)?.at ?? plan.finishedAt ?? plan.plannedAt),
    company: plan.company,
    companyName: plan.title,
    person: plan.person,
    approval: plan.via === "setting" ? "not needed" : `${plan.decidedBy} by ${plan.via}`,
    tool: plan.tool,
    status: inDoubt ? "unknown" : status,
    id: outcome?.id ?? item.row.id,
    item: item.row,
    changes: item.changes,
    outcome,
    message,
    idempotencyKey: plan.idempotencyKey ?? undefined,
    requests: steps.map(({ request, state, at }) => ({ request, state, when: minuteAt(at) })),
  }];
}

/** One entry per item that was applied or tried, the newest plan first. */
export function* readHistory(db: Database, filter: HistoryFilter): Generator<Change> {
  const plans = db.all<{ id: string; decidedAt: number }>(
    `SELECT id, decidedAt FROM plans WHERE decidedAt IS NOT NULL AND state != 'declined'
       AND company = coalesce(?, company) AND person = coalesce(?, person)
     ORDER BY decidedAt DESC, rowid DESC`,
    filter.company ?? null,
    filter.person ?? null,
  );
  for (const { id, decidedAt } of plans) {
    if (!inPeriod(dayAt(decidedAt), filter.period ?? {})) continue;
    const plan = reread(db, { id });
    yield* plan.items.flatMap((stored) => changeOf(db, plan, stored));
  }
}
