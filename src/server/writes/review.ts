/** What a person can do with a plan outside any tool call, as on the approval page. */
import { UserError } from "../../core/errors.ts";
import type { Person } from "../../core/settings.ts";
import { within } from "../../core/sleep.ts";
import { allows } from "../../core/tiers.ts";
import type { WriteTool } from "../../tools/tool.ts";
import { companyFor, createCall } from "../company.ts";
import { loadTool } from "../dispatch.ts";
import { findTool } from "../find_tool.ts";
import type { StoredPlan } from "../journal/plans.ts";
import type { Runtime } from "../runtime.ts";
import { ensureRun } from "./apply.ts";
import { booksOf } from "./books.ts";
import { decide, type Decision } from "./decision.ts";
import { deskOf } from "./desk.ts";
import { reopen } from "./earlier.ts";
import type { Job } from "./job.ts";

/** A short plan is applied before the page that shows its outcome is loaded. */
const SHORT_RUN_MS = 2000;

/** The tool of a plan, unless the settings have turned it off since. */
export async function toolOf(runtime: Runtime, plan: StoredPlan): Promise<WriteTool> {
  const entry = findTool(runtime, plan.tool);
  if (typeof entry === "string") throw new UserError(entry);
  const tool = await loadTool(entry);
  if (tool.tier === "read") {
    throw new Error(`The journal has a plan of the read tool ${tool.name}.`);
  }
  return tool;
}

/** Checks again all that dispatch checked when the plan was made; a restart may lie in between. */
async function jobFor(runtime: Runtime, person: Person, plan: StoredPlan): Promise<Job> {
  const desk = deskOf(runtime);
  const [tool, company] = await Promise.all([
    toolOf(runtime, plan),
    companyFor(runtime, person, plan.company),
  ]);
  const job = { desk, tool, company, person };
  const call = createCall(runtime, company, {
    person,
    signal: desk.closing,
    live: true,
    attached: [],
  });
  if (!allows(call.tier, tool.tier)) {
    throw new UserError(`This plan needs tier ${tool.tier}, and you have ${call.tier}.`);
  }
  if (await booksOf(job, call) === plan.books) return job;
  throw new UserError("This plan was made for another sevDesk account than this server's token.");
}

/** Records `decision` and applies what it approves. Without one, takes up what was interrupted. */
export async function review(
  runtime: Runtime,
  person: Person,
  shown: StoredPlan,
  decision?: Omit<Decision, "by">,
): Promise<void> {
  const job = await jobFor(runtime, person, shown);
  await job.desk.hold(async () => {
    const plan = decision
      ? decide(job.desk, shown, { ...decision, by: person.name })
      : reopen(job, shown);
    if (plan.state !== "approved") return;
    await within(Math.min(SHORT_RUN_MS, job.desk.timing.applyMs), ensureRun(job, plan).ended);
  });
}
