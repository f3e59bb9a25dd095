/** When open documents, and those that templates will generate, are likely to be paid. */
import { median } from "../../core/collections.ts";
import { addDays, addMonths, type Day, daysBetween } from "../../core/day.ts";
import { scale } from "../../core/money.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { DocumentClaim } from "../matching/read.ts";
import type { Match } from "../matching/types.ts";
import { paymentSign } from "../open_items/amount.ts";
import type { OpenDocument } from "../open_items/documents.ts";
import type { Flow } from "./flow.ts";

/** For a voucher that states no due date. */
const USUAL_TERM_DAYS = 14;
const DOUBTFUL_DAYS = 90;
/** A customer who is later than usual is given one more week. */
const LATE_DAYS = 7;
const DURATION = /^P(?:(\d{1,3})Y)?(?:(\d{1,3})M)?(?:(\d{1,3})W)?(?:(\d{1,4})D)?$/;

/** Days from the due date to the payment. */
export type DelayOf = (document: Document) => number;

/** The median delay of each customer, and for a new one that of all. Only invoices have one. */
export function paymentDelays(paid: readonly Document[]): DelayOf {
  // A cancelled invoice and its cancellation stand at `paid` too, with nothing paid.
  const delays = paid.flatMap(({ contactId, dueDate, payDate, paid, type }) =>
    dueDate && payDate && paid && type !== "cancellation"
      ? { contactId, days: daysBetween(dueDate, payDate) }
      : []
  );
  const middle = (rows: typeof delays): number => median(rows.map(({ days }) => days)) ?? 0;
  const overall = middle(delays);
  const own = new Map(
    [...Map.groupBy(delays, (row) => row.contactId)].map(([id, rows]) => [id, middle(rows)]),
  );
  return ({ kind, contactId }) => kind === "invoice" ? own.get(contactId) ?? overall : 0;
}

function dueDay(document: Document, today: Day): Day {
  return document.dueDate ?? addDays(document.date ?? today, USUAL_TERM_DAYS);
}

/** What stays open once the unbooked bank lines, which the balance already holds, are booked. */
export function afterMatches(
  items: readonly OpenDocument[],
  matches: readonly Match<DocumentClaim>[],
): OpenDocument[] {
  const open = new Map(items.map((item) => [item.document, item.open]));
  for (const { line, shares } of matches.filter(({ explained }) => explained)) {
    for (const { claim: { document, due }, amount, settles } of shares) {
      const inEuro = scale(amount, due.EUR ?? 0, due[line.currency]);
      const before = open.get(document) ?? 0;
      open.set(document, settles ? 0 : before - Math.sign(before) * inEuro);
    }
  }
  return [...open].map(([document, open]) => ({ document, open })).filter(({ open }) => open !== 0);
}

export function openFlow({ document, open }: OpenDocument, delayOf: DelayOf, today: Day): Flow {
  const amount = paymentSign(document) * open;
  const due = dueDay(document, today);
  const flow = { amount, name: document.contactName, document };
  if (amount < 0) {
    const now = due < today || document.status === "in_transfer";
    return { ...flow, source: "payables", date: now ? today : due, note: `due ${due}` };
  }
  if (daysBetween(due, today) > DOUBTFUL_DAYS) return { ...flow, source: "doubtful", date: due };
  const usual = addDays(due, delayOf(document));
  const date = usual < today ? [addDays(today, LATE_DAYS), due].sort()[1] ?? due : usual;
  return { ...flow, source: "receivables", date, note: `due ${due}` };
}

/** The days up to `until` on which a template generates; `undefined` if its schedule is unclear. */
function schedule({ recurrence }: Document, today: Day, until: Day): Day[] | undefined {
  const [, years = 0, months = 0, weeks = 0, days = 0] =
    (DURATION.exec(recurrence?.interval ?? "") ?? []).map((part) => Number(part ?? 0));
  const step = { months: 12 * years + months, days: 7 * weeks + days };
  if (recurrence?.end && recurrence.end < today) return [];
  if (!recurrence?.next || step.months + step.days === 0) return undefined;
  const found: Day[] = [];
  for (let count = 0;; count++) {
    // Counted from the first day, so that the 31st comes back after February.
    const day = addDays(addMonths(recurrence.next, count * step.months), count * step.days);
    if (day > until || (recurrence.end && day > recurrence.end)) return found;
    if (day >= today) found.push(day);
  }
}

export function templateFlows(
  template: Document,
  delayOf: DelayOf,
  today: Day,
  until: Day,
): Flow[] | undefined {
  const { date, dueDate } = template;
  // Recurring bills are mostly collected at once.
  const term = date && dueDate ? daysBetween(date, dueDate) : 0;
  return schedule(template, today, until)?.map((day) => ({
    source: "templates",
    date: addDays(day, Math.max(0, term + delayOf(template))),
    amount: paymentSign(template) * template.gross,
    name: template.contactName,
    document: template,
    note: `generated ${day}`,
  }));
}
