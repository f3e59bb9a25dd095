/** A plan's items as a table: each a row, with its notes, changes and details below it. */
import { html } from "hono/html";
import { columnsOf } from "../../core/render.ts";
import { stripHidden } from "../../core/text.ts";
import type { StoredItem, StoredPlan } from "../../server/journal/plans.ts";
import type { WebContext } from "../context.ts";
import { type Html, say } from "../layout.ts";
import type { Cautions } from "./cautions.ts";
import { RECEIPT, type ReceiptView, receiptView } from "./receipt.ts";
import { ITEM_STATUS, TEXT, TROUBLE } from "./texts.ts";
import type { Wording } from "./values.ts";

/** Up to this many rows, their details are open from the start. */
const FEW_ROWS = 3;

export interface View {
  c: WebContext;
  plan: StoredPlan;
  words: Wording;
  /** Whether the person is still to decide. */
  waiting: boolean;
  /** Only while it waits. */
  cautions?: Cautions;
}

/** The page has no script, so the address tells which rows its total counts. */
export function isTicked(c: WebContext, position: number): boolean {
  const rows = c.req.query("rows") ?? "all";
  return rows === "all" || rows.split("-").includes(`${position}`);
}

function mark({ c, waiting }: View, { item, status }: StoredItem, position: number): Html {
  if (waiting && status === "pending") {
    const checked = isTicked(c, position) ? "checked" : "";
    const name = html`<span class="unseen">${say(c, TEXT.row)} ${position + 1}</span>`;
    return html`<label><input type="checkbox" name="row" value="${position}" ${checked}>${name}</label>`;
  }
  const word = item.done ? TEXT.unchanged : ITEM_STATUS[status];
  return html`<span class="badge ${ITEM_STATUS[status].tone}">${say(c, word)}</span>`;
}

function changes({ c, words }: View, { item }: StoredItem): Html | undefined {
  const empty = html`<em>${say(c, TEXT.empty)}</em>`;
  const lines = (item.changes ?? []).map(({ field, old, new: wanted }) => {
    const [before, after] = [old, wanted].map((value) => words.value(field, value) ?? empty);
    return html`
      <dt>${words.label(field)}</dt>
      <dd><del>${before}</del> → <ins>${after}</ins></dd>
    `;
  });
  return lines.length > 0 ? html`<dl>${lines}</dl>` : undefined;
}

/** What applying added to the row, such as a new number. Ids and links are for the model. */
function outcome({ words }: View, { item, outcome }: StoredItem): Html | undefined {
  const news = Object.entries(outcome ?? {})
    .filter(([key, value]) => !/^id$|Id$|^webUrl$/.test(key) && value !== item.row[key]);
  const facts = Object.fromEntries(news);
  if (item.done || columnsOf([facts]).length === 0) return undefined;
  return html`<div class="facts">${words.list(facts)}</div>`;
}

function details(
  { c, plan, words, waiting }: View,
  { item }: StoredItem,
  receipt?: ReceiptView,
): Html | undefined {
  if (!item.details || columnsOf([item.details]).length === 0) return undefined;
  const open = waiting && plan.items.length <= FEW_ROWS ? "open" : "";
  const summary = html`<summary>${say(c, TEXT.details)}</summary>`;
  const list = words.list(item.details);
  const body = receipt ? html`<div class="beside">${list}${receipt.frame}</div>` : list;
  return html`<details ${open}>${summary}${body}</details>`;
}

/** A row's message is written for the model: in English, with requests and the names of tools. */
function trouble({ c }: View, { status, message }: StoredItem): Html | undefined {
  const phrase = TROUBLE[status];
  if (!phrase || !message) return undefined;
  return html`
    <p class="note ${ITEM_STATUS[status].tone}">${say(c, phrase)}</p>
    <details>
      <summary>${say(c, TEXT.report)}</summary>
      <p class="long" lang="en">${stripHidden(message)}</p>
    </details>
  `;
}

function below(view: View, stored: StoredItem, receipt?: ReceiptView): Html[] {
  return [
    trouble(view, stored),
    ...view.cautions?.below(stored) ?? [],
    changes(view, stored),
    outcome(view, stored),
    details(view, stored, receipt),
  ].filter((part): part is Html => Boolean(part));
}

export function itemTable(view: View): Html {
  const { c, plan, words } = view;
  const filed = plan.items.some(({ item }) => item.receipt);
  const rows = plan.items.map(({ item }) => item.row);
  // People know a document by its number, and sevDesk's id only tells drafts apart.
  const columns = columnsOf(rows).filter((key) => key !== "id" || !rows.every((row) => row.number))
    .map((key) => ({ key, label: words.label(key), align: words.alignment(key, rows) }));
  const heads = columns.map(({ label, align }) =>
    html`<th scope="col" class="${align}">${label}</th>`
  );
  if (filed) heads.push(html`<th scope="col">${say(c, RECEIPT)}</th>`);
  const items = plan.items.map((stored, position) => {
    const cells = columns.map(({ key, label, align }) =>
      html`<td class="${align}" data-label="${label}">${
        words.value(key, stored.item.row[key])
      }</td>`
    );
    const receipt = receiptView(c, plan, stored, position);
    if (filed) {
      cells.push(html`<td class="receipt" data-label="${say(c, RECEIPT)}">${receipt?.link}</td>`);
    }
    const parts = below(view, stored, receipt);
    const more = html`
      <td></td>
      <td colspan="${cells.length}">
        <div class="stack">${parts}</div>
      </td>
    `;
    return html`
      <tbody class="item">
        <tr class="row"><td class="mark">${mark(view, stored, position)}</td>${cells}</tr>
        ${parts.length > 0 && html`<tr class="more">${more}</tr>`}
      </tbody>
    `;
  });
  return html`
    <div class="sheet">
      <table class="items"><thead><tr><td></td>${heads}</tr></thead>${items}</table>
    </div>
  `;
}
