/** Applies an approved plan under its company's lock, apart from any call that waits for it. */
import PQueue from "p-queue";
import { DAY_MS } from "../../core/day.ts";
import { describeError, UserError } from "../../core/errors.ts";
import { secretsOf } from "../../core/settings.ts";
import { lowestTier } from "../../core/tiers.ts";
import { SevdeskError } from "../../sevdesk/errors.ts";
import { MAX_IN_FLIGHT } from "../../sevdesk/pacer.ts";
import type { Call } from "../../tools/call.ts";
import { createCall } from "../company.ts";
import { lastSteps, laterItems } from "../journal/later_items.ts";
import {
  reread,
  type StoredItem,
  type StoredPlan,
  updateItem,
  updatePlan,
  writeContent,
} from "../journal/plans.ts";
import { startedItems, StepLog } from "../journal/steps.ts";
import type { Desk, Run } from "./desk.ts";
import { doubtAbout, ownRecords } from "./doubt.ts";
import type { Job } from "./job.ts";
import { makePlan, proposed } from "./planning.ts";
import { recheckRest, recheckWhole } from "./recheck.ts";
import { inRecordOrder } from "./schedule.ts";
import { applyItem } from "./steps.ts";

/** After this many items in a row without a clear end, sevDesk is taken to be down. */
const MAX_TROUBLE = 3;

interface Applying extends Job, Omit<Run, "ended"> {
  halted: AbortSignal;
}

export function isUnfinished({ status }: StoredItem): boolean {
  return status === "not_started" || status === "interrupted" || status === "unknown";
}

function callFor(job: Job, plan: StoredPlan, signal: AbortSignal, attached: File[] = []): Call {
  const { desk, company, person } = job;
  const call = createCall(desk.runtime, company, { person, signal, live: true, attached });
  return { ...call, today: plan.today };
}

/** A plan that was approved beside another has not been told what became of that one. */
function withNewDoubt(job: Job, plan: StoredPlan): StoredPlan {
  const doubt = job.tool.effect === "repeats" ? doubtAbout(job, plan, false) : undefined;
  if (!doubt || doubt.en === plan.doubt?.en) return plan;
  const items = plan.items.map((old) => old.status === "not_started" ? proposed(old.item) : old);
  return { ...plan, doubt, items };
}

/** Plans again, and stores which of the items that never started are still as approved. */
async function recheck(job: Applying, plan: StoredPlan): Promise<StoredPlan> {
  const { db, runtime } = job.desk;
  if (!plan.items.some(({ status }) => status === "not_started")) return plan;
  const fresh = await makePlan(job.tool, plan.args, callFor(job, plan, job.halted))
    .catch((error: unknown) => {
      if (job.halted.aborted || error instanceof SevdeskError) throw error;
      return { items: [], problems: [describeError(error, secretsOf(runtime.settings))] };
    });
  const underWay = startedItems(db, plan.id).size > 0 ||
    plan.items.some(({ status, item }) => status === "done" && !item.done);
  const checked = underWay
    ? recheckRest(plan, fresh)
    : withNewDoubt(job, recheckWhole(plan, fresh));
  writeContent(db, checked);
  return checked;
}

function vetoFor({ desk }: Job, plan: StoredPlan, stored: StoredItem): () => string | undefined {
  const last = lastSteps(desk.db, plan.id).get(stored.item.key);
  const written = last ? laterItems(desk.db, plan.id, last).flatMap(({ records }) => records) : [];
  const overtaken = ownRecords(stored.item).find((record) => written.includes(record));
  return () => {
    if (overtaken) return `Not finished: another plan changed ${overtaken} in between.`;
    if (desk.runtime.now() < (plan.decidedAt ?? 0) + DAY_MS) return undefined;
    return "Not finished: the approval is more than a day old.";
  };
}

async function applyItems(job: Applying, plan: StoredPlan): Promise<void> {
  const { db, runtime, files } = job.desk;
  // Never aborted: a request that is under way gets to finish, and to be read back.
  const { signal } = new AbortController();
  const turns = new PQueue({ concurrency: MAX_IN_FLIGHT });
  const attached = files.get(plan.id) ?? [];
  let trouble = 0;
  const work = async (stored: StoredItem): Promise<void> => {
    if (job.halted.aborted || trouble >= MAX_TROUBLE) return;
    const { key, data } = stored.item;
    const call = callFor(job, plan, signal, attached);
    let { outcome } = stored;
    const state = await applyItem((steps) => job.tool.apply(data, steps), {
      log: new StepLog(db, plan.id, key),
      call,
      api: job.company.client.bind(lowestTier(call.tier, job.tool.tier), signal),
      turns,
      stop: job.halted,
      secrets: secretsOf(runtime.settings),
      now: runtime.now,
      veto: vetoFor(job, plan, stored),
      note(facts) {
        outcome = { ...outcome, ...facts };
        updateItem(db, plan.id, key, { ...stored, outcome });
      },
      stepDone: () => job.watchers.forEach((tell) => tell()),
    });
    // An item that was unknown before says nothing about how sevDesk is now.
    if (stored.status !== "unknown") {
      trouble = isUnfinished({ ...stored, ...state }) ? trouble + 1 : 0;
    }
    updateItem(db, plan.id, key, { outcome, ...state });
    // Not every change moves `update`, by which the reports notice edits.
    job.company.cache.clear();
  };
  const items = plan.items.filter(isUnfinished);
  await inRecordOrder(items, ({ item }) => item.records, MAX_IN_FLIGHT, work);
  if (attached.length > 0) files.set(plan.id, [...attached]);
}

/** After a crash the steps know better than the items which of these have started. */
function withStarted({ db }: Desk, plan: StoredPlan): StoredPlan {
  const started = startedItems(db, plan.id);
  const items = plan.items.map((stored): StoredItem => {
    if (!isUnfinished(stored) || stored.status === "unknown") return stored;
    return { ...stored, status: started.has(stored.item.key) ? "interrupted" : "not_started" };
  });
  return { ...plan, items };
}

async function applyLocked(job: Applying, id: string): Promise<void> {
  const { db, runtime } = job.desk;
  const plan = withStarted(job.desk, reread(db, { id }));
  // Whoever held the lock before has applied it.
  if (plan.state !== "approved") return;
  try {
    await applyItems(job, await recheck(job, plan));
  } catch (error) {
    const cause = job.halted.aborted ? new UserError("Stopped before its first request.") : error;
    const message = describeError(cause, secretsOf(runtime.settings));
    const { items, ...rest } = withStarted(job.desk, reread(db, plan));
    const explained = items.map((old) =>
      isUnfinished(old) ? { ...old, message: old.message ?? message } : old
    );
    writeContent(db, { ...rest, items: explained });
  }
  const changed = reread(db, plan).items.some(({ status }) => status === "pending");
  const now = runtime.now();
  updatePlan(
    db,
    id,
    changed
      ? { state: "pending", revision: plan.revision + 1, plannedAt: now, formUntil: null }
      : { state: "finished", finishedAt: now },
  );
}

/** The run of an approved plan in this process. It starts one unless there is one. */
export function ensureRun(job: Job, plan: StoredPlan): Run {
  const { desk } = job;
  return desk.runs.getOrInsertComputed(plan.id, () => {
    const run = { stop: new AbortController(), watchers: new Set<() => void>() };
    const halted = AbortSignal.any([run.stop.signal, desk.closing]);
    const apply = (): Promise<void> => applyLocked({ ...job, ...run, halted }, plan.id);
    const ended = desk.hold(() => desk.lock(plan.company).during(halted, apply))
      // The plan stays approved, and the next identical call takes it up.
      .catch((error: unknown) => void (halted.aborted || describeError(error)))
      .finally(() => desk.runs.delete(plan.id));
    return { ...run, ended };
  });
}
