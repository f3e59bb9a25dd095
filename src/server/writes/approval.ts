/** Gets a person's decision on a plan: from the asker of the call, or else by the page. */
import { UserError } from "../../core/errors.ts";
import { secretsOf } from "../../core/settings.ts";
import { type PlanContent, type StoredPlan, updatePlan } from "../journal/plans.ts";
import { issueToken, tokenHolds } from "../journal/tokens.ts";
import { APPROVAL_PATH, linkTo } from "../links.ts";
import { loginOf } from "../people.ts";
import type { Asker } from "./asker.ts";
import { decide } from "./decision.ts";
import type { Stage, WriteJob } from "./job.ts";
import { questionOf } from "./question.ts";
import { writeResult } from "./report.ts";

/** A plan that keeps changing under `SEVDESK_CONFIRM=binding` goes to a person after all. */
const MAX_UNASKED_REVISIONS = 3;

const SET_PASSWORD = "set SEVDESK_APPROVAL_PASSWORD (or SEVDESK_APPROVAL_PASSWORD_FILE) in " +
  "this server's configuration and restart it";

export function needsPerson({ desk, tool }: WriteJob, plan: PlanContent): boolean {
  return desk.runtime.settings.confirm === "all" || tool.tier !== "write" ||
    plan.doubt !== undefined ||
    plan.items.some(({ item, status }) => status === "pending" && item.binding);
}

export function requireWayToAsk({ desk, tool, person, asker }: WriteJob): void {
  if (asker || loginOf(desk.runtime, person.name)) return;
  throw new UserError(
    `Cannot run ${tool.name}: a person must approve it, this client has no forms, and the ` +
      `approval page has no password. Nothing was changed. The person should ${SET_PASSWORD}. ` +
      "dryRun previews without one.",
  );
}

function answered({ desk, person }: WriteJob, plan: StoredPlan, via: string, yes: boolean): Stage {
  const { revision } = plan;
  return { plan: decide(desk, plan, { revision, by: person.name, via, ticked: () => yes }) };
}

/** `undefined` once the question is void, or if it does not fit a form. */
async function ask(job: WriteJob, plan: StoredPlan, asker: Asker): Promise<Stage | undefined> {
  const { db, runtime, timing, closing } = job.desk;
  const meaning = ["form", plan.id, plan.revision];
  const { answer, via } = asker;
  if (answer && tokenHolds(db, answer.ticket, meaning, runtime.now())) {
    return answered(job, plan, via, answer.approved);
  }
  const lapsed = runtime.now() >= (plan.formUntil ?? Infinity);
  const hasPage = runtime.origin && loginOf(runtime, job.person.name);
  if (lapsed && (answer || hasPage)) return undefined;
  const text = questionOf(job.tool.title, plan, secretsOf(runtime.settings));
  if (text === undefined) {
    if (loginOf(runtime, job.person.name)) return undefined;
    throw new UserError(
      `Cannot run ${job.tool.name}: its preview is too long for a form. Nothing was approved. ` +
        `Split the request or, for a page that shows all of it, ${SET_PASSWORD}.`,
    );
  }
  const formUntil = runtime.now() + timing.formMs;
  const ticket = issueToken(db, meaning, formUntil);
  updatePlan(db, plan.id, { formUntil });
  const reply = await asker.ask({
    text,
    ticket,
    signal: AbortSignal.any([job.call.signal, closing, AbortSignal.timeout(timing.formMs)]),
  });
  job.cancelled.throwIfAborted();
  if (typeof reply === "object") return { result: reply };
  if (reply !== undefined) return answered(job, plan, via, reply);
  updatePlan(db, plan.id, { formUntil: runtime.now() });
  return undefined;
}

async function referToPage(job: WriteJob, plan: StoredPlan): Promise<Stage> {
  const { desk: { runtime }, tool, person } = job;
  requireWayToAsk(job);
  if (!loginOf(runtime, person.name)) {
    throw new UserError(
      `The form for ${tool.name} was not answered in time, so nothing was approved. Repeat the ` +
        `call for a new form; for a page that waits a day, ${SET_PASSWORD}.`,
    );
  }
  const approvalUrl = await linkTo(runtime, `${APPROVAL_PATH}/${plan.id}`);
  if (!approvalUrl) {
    throw new UserError(
      `Cannot run ${tool.name}: this server may not listen on 127.0.0.1, so it has no approval ` +
        "page. Nothing was approved. Allow that address, or use a client that has forms.",
    );
  }
  const next = "Give approvalUrl to the person; only they can approve, within a day. Then " +
    "repeat the identical call for the outcome.";
  const report = { action: tool.title, plan, fields: { approvalUrl, next } };
  return { result: await writeResult(runtime, { status: "approval_pending", ...report }) };
}

export async function seekApproval(job: WriteJob, plan: StoredPlan): Promise<Stage> {
  if (!needsPerson(job, plan) && plan.revision <= MAX_UNASKED_REVISIONS) {
    return answered(job, plan, "setting", true);
  }
  return (job.asker && await ask(job, plan, job.asker)) ?? await referToPage(job, plan);
}
