/** A plan as a person sees it: to decide on, while it is applied, and afterwards. */
import { html } from "hono/html";
import { DAY_MS, minuteAt } from "../../core/day.ts";
import { stripHidden } from "../../core/text.ts";
import type { StoredPlan } from "../../server/journal/plans.ts";
import type { Runtime } from "../../server/runtime.ts";
import { isWaiting } from "../../server/writes/decision.ts";
import { deskOf } from "../../server/writes/desk.ts";
import { canResume } from "../../server/writes/earlier.ts";
import { totalsOf } from "../../server/writes/preview.ts";
import type { WriteTool } from "../../tools/tool.ts";
import type { WebContext } from "../context.ts";
import { type Html, page, say } from "../layout.ts";
import type { Session } from "../session.ts";
import { cautionsFor } from "./cautions.ts";
import { isTicked, itemTable, type View } from "./table.ts";
import { BANNERS, ofRows, TEXT, waitingUntil } from "./texts.ts";
import { Wording } from "./values.ts";

type Phase = "waiting" | keyof typeof BANNERS;

function phaseOf(runtime: Runtime, plan: StoredPlan, tool: WriteTool): Phase {
  const has = (...statuses: string[]): boolean =>
    plan.items.some(({ status }) => statuses.includes(status));
  if (plan.state === "pending") return isWaiting(plan, runtime.now()) ? "waiting" : "expired";
  if (plan.state === "declined") return "declined";
  if (plan.state === "approved") {
    return deskOf(runtime).runs.has(plan.id) ? "running" : "interrupted";
  }
  if (has("not_started", "interrupted") && canResume(plan, tool, runtime.now())) {
    return "interrupted";
  }
  if (has("unknown")) return "unknown";
  return has("failed", "not_started", "interrupted") ? "failed" : "done";
}

function heading({ c, plan, words, waiting }: View, title: string): Html {
  const counted = plan.items.map((stored, position) =>
    waiting && stored.item.amount && !isTicked(c, position)
      ? { ...stored, item: { ...stored.item, amount: { ...stored.item.amount, cents: 0 } } }
      : stored
  );
  const totals = totalsOf(counted)
    .map(({ amount, currency }) =>
      html`<strong>${words.money(amount)} ${stripHidden(currency)}</strong>`
    );
  const label = say(c, waiting && plan.items.length > 1 ? TEXT.totalOfTicked : TEXT.total);
  const [day = "", time] = minuteAt(plan.plannedAt + DAY_MS).split(" ");
  const until = say(c, waitingUntil(`${words.day(day)}, ${time}`));
  return html`
    <div class="heading">
      <div>
        <p class="company">${stripHidden(plan.title)}</p>
        <h1>${title}</h1>
        ${waiting && html`<p class="quiet">${until}</p>`}
      </div>
      ${totals.length > 0 &&
        html`<p class="totals"><span class="quiet">${label}</span>${totals}</p>`}
    </div>
  `;
}

function button(
  { c }: View,
  action: "approve" | "decline" | "recount" | "resume" | "signOut",
  look = "",
): Html {
  return html`<button class="${look}" name="action" value="${action}">${
    say(c, TEXT[action])
  }</button>`;
}

function choice(view: View, csrf: Html): Html {
  const { c, plan } = view;
  const count = plan.items.filter(({ status }) => status === "pending").length;
  const shortcuts = (["all", "none"] as const)
    .map((rows) => html`<a href="?rows=${rows}">${say(c, TEXT[rows])}</a>`);
  // Enter on a checkbox presses a form's first button, so that is one which does nothing.
  return html`
    ${view.cautions?.above}
    <form class="choice stack" method="post">
      <button formmethod="dialog" class="unseen" tabindex="-1" aria-hidden="true"></button>
      ${csrf}
      <input type="hidden" name="revision" value="${plan.revision}">
      ${itemTable(view)}
      <div class="actions">
        <p><span class="ticked"></span> ${say(c, ofRows(count))} ${count > 1 && shortcuts}</p>
        ${plan.items.some(({ item }) => item.amount) && button(view, "recount", "recount")}
        ${button(view, "decline")} ${button(view, "approve", "primary")}
      </div>
    </form>
  `;
}

function progress(view: View, csrf: Html, phase: keyof typeof BANNERS): Html {
  const banner = BANNERS[phase];
  return html`
    <p class="note ${banner.tone}" role="status"><strong>${say(view.c, banner)}</strong></p>
    ${phase === "interrupted" &&
      html`<form method="post">${csrf}${button(view, "resume", "primary")}</form>`}
    ${itemTable(view)}
  `;
}

export function planPage(
  c: WebContext,
  plan: StoredPlan,
  tool: WriteTool,
  session: Session,
): Response | Promise<Response> {
  const phase = phaseOf(c.var.runtime, plan, tool);
  const words = new Wording(c.var.language, tool.german);
  const waiting = phase === "waiting";
  const view = { c, plan, words, waiting, cautions: waiting ? cautionsFor(c, plan) : undefined };
  const title = say(c, { en: tool.title, de: tool.germanTitle });
  const csrf = html`<input type="hidden" name="csrf" value="${session.csrf}">`;
  const content = phase === "waiting" ? choice(view, csrf) : progress(view, csrf, phase);
  return page(c, {
    title,
    body: html`${heading(view, title)}${content}`,
    refresh: phase === "running" ? 2 : undefined,
    menu: html`<form method="post">${csrf}${button(view, "signOut", "link")}</form>`,
  });
}
