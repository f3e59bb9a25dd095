/** The approval page. The model knows its address, so the address alone shows and does nothing. */
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { readPlan, type StoredPlan } from "../../server/journal/plans.ts";
import { stillHas } from "../../server/people.ts";
import { review, toolOf } from "../../server/writes/review.ts";
import type { WebContext, WebEnv } from "../context.ts";
import { notice } from "../layout.ts";
import { type Session, sessionOf } from "../session.ts";
import { askToSignIn, FORM_BYTES } from "../sign_in.ts";
import { planPage } from "./page.ts";
import { serveReceipt } from "./receipt.ts";
import { TEXT } from "./texts.ts";

type PlanHandler = (c: WebContext, plan: StoredPlan, session: Session) => Promise<Response>;

/** Lets only the plan's own person reach `handler`, and has everyone else sign in. */
function forPlan(handler: PlanHandler): (c: WebContext) => Promise<Response> {
  return async (c) => {
    const db = c.var.runtime.journal?.db;
    const plan = db && readPlan(db, c.req.param("plan") ?? "");
    if (!plan || !stillHas(c.var.runtime, plan)) return c.notFound();
    const session = sessionOf(c);
    return session?.person.name === plan.person
      ? await handler(c, plan, session)
      : await askToSignIn(c, plan.person);
  };
}

async function show(c: WebContext, plan: StoredPlan, session: Session): Promise<Response> {
  return planPage(c, plan, await toolOf(c.var.runtime, plan), session);
}

async function act(c: WebContext, plan: StoredPlan, session: Session): Promise<Response> {
  const { runtime } = c.var;
  const form = new URLSearchParams(await c.req.text());
  const action = form.get("action");
  if (action && form.get("csrf") !== session.csrf) return notice(c, TEXT.staleForm, 403);
  if (action === "recount") {
    return c.redirect(`${c.req.path}?rows=${form.getAll("row").map(Number).join("-")}`, 303);
  }
  if (action === "signOut") session.end();
  if (action === "resume") await review(runtime, session.person, plan);
  if (action === "approve" || action === "decline") {
    await review(runtime, session.person, plan, {
      via: "page",
      revision: Number(form.get("revision") ?? NaN),
      ticked: (position) => action === "approve" && form.has("row", `${position}`),
    });
  }
  return c.redirect(c.req.path, 303);
}

export const approval = new Hono<WebEnv>()
  .get("/:plan", forPlan(show))
  .get("/:plan/receipt/:position", forPlan(serveReceipt))
  .post("/:plan", bodyLimit({ maxSize: FORM_BYTES }), forPlan(act));
