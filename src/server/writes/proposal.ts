/** From a call to its plan: the one that the journal has for it, or a new one. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { readCompany } from "../../accounting/company.ts";
import { fingerprint } from "../../core/digest.ts";
import { hasSeveral, secretsOf } from "../../core/settings.ts";
import { parseArguments } from "../arguments.ts";
import { type CallIdentity, insertPlan, type PlanContent } from "../journal/plans.ts";
import { prune } from "../journal/prune.ts";
import type { Runtime } from "../runtime.ts";
import { needsPerson, requireWayToAsk } from "./approval.ts";
import { booksOf } from "./books.ts";
import { doubtAbout } from "./doubt.ts";
import { earlierPlan } from "./earlier.ts";
import type { Stage, WriteJob, WriteRequest } from "./job.ts";
import { makePlan, proposed } from "./planning.ts";
import { refusalResult, writeResult } from "./report.ts";

async function identify(job: WriteJob, idempotencyKey: string | null): Promise<CallIdentity> {
  const { tool, args, company, call } = job;
  return {
    person: call.person.name,
    company: company.settings.name,
    books: await booksOf(job, call),
    tool: tool.name,
    argsHash: fingerprint([tool.name, args]),
    idempotencyKey,
  };
}

async function propose(
  runtime: Runtime,
  { tool, args, call }: WriteRequest,
): Promise<{ plan: PlanContent } | { result: CallToolResult }> {
  const [plan, { name }] = await Promise.all([makePlan(tool, args, call), readCompany(call)]);
  const { problems, warnings = [], extra } = plan;
  const account = call.company.name;
  const title = name && hasSeveral(runtime.settings) ? `${name} (${account})` : name ?? account;
  if (problems.length === 0) {
    return { plan: { title, items: plan.items.map(proposed), warnings, extra } };
  }
  const lead = `Cannot run ${tool.name} for ${title}; nothing was changed.`;
  return { result: refusalResult(lead, problems, extra, secretsOf(runtime.settings)) };
}

export async function previewOnly(
  runtime: Runtime,
  request: WriteRequest,
): Promise<CallToolResult> {
  const proposal = await propose(runtime, request);
  if ("result" in proposal) return proposal.result;
  const next = runtime.settings.dryRun
    ? "Nothing was changed: SEVDESK_DRY_RUN is set, so this server only previews."
    : "Nothing was changed. Call again without dryRun to apply it.";
  const action = request.tool.title;
  return writeResult(runtime, { status: "dry_run", action, ...proposal, fields: { next } });
}

export async function openPlan(job: WriteJob, idempotencyKey: string | null): Promise<Stage> {
  const { desk, tool, args, call } = job;
  const { db, runtime } = desk;
  // Wrong arguments are refused before anything is asked of sevDesk.
  parseArguments(tool.name, tool.input, args);
  const identity = await identify(job, idempotencyKey);
  const earlier = earlierPlan(desk, identity, tool);
  if (earlier) return { plan: earlier };
  const proposal = await propose(runtime, job);
  return await db.transaction((): Stage | Promise<Stage> => {
    // An identical call may have got here first, and its effect may be what this one ran into.
    const rival = earlierPlan(desk, identity, tool);
    if (rival) return { plan: rival };
    if ("result" in proposal) return proposal;
    const { plan } = proposal;
    if (plan.items.every(({ status }) => status === "done")) {
      const fields = { next: "Nothing to change: the books are already as wanted." };
      return writeResult(runtime, { status: "done", action: tool.title, plan, fields })
        .then((result) => ({ result }));
    }
    const now = runtime.now();
    const othersApply = desk.lock(identity.company).isHeld();
    const content = { ...plan, doubt: doubtAbout(job, { ...identity, ...plan }, othersApply) };
    if (needsPerson(job, content)) requireWayToAsk(job);
    prune(db, identity, now);
    return {
      plan: insertPlan(db, { ...identity, ...content, args, today: call.today, plannedAt: now }),
    };
  });
}
