/** The schedule of a recurring invoice template. */
import type { Change } from "../../core/changes.ts";
import type { Day } from "../../core/day.ts";
import { formatMoney } from "../../core/money.ts";
import { type Template, templateList } from "../../sevdesk/document_lists.ts";
import { readAll } from "../../sevdesk/lists.ts";
import { type ScheduleChange, scheduleRequest } from "../../sevdesk/writes/headers.ts";
import { afresh, type Books, once } from "../books.ts";
import { nameOf, readDerived } from "../documents/find.ts";
import { bestMatches, onlyMatch } from "../resolve.ts";
import type { BookSteps } from "../steps.ts";
import { timingOf } from "./timing.ts";
import { refuse } from "./transition.ts";

/** Templates have no number, so their customer or title names them. */
export async function findTemplate(books: Books, said: string): Promise<Template> {
  const rows = await once(books, "templates", () => readAll(books.api, templateList()));
  const templates = rows.filter(({ type }) => type === "template");
  return onlyMatch(bestMatches(templates, said, (row) => [row.contactName, row.title]), {
    what: "recurring invoice template",
    said,
    describe: ({ id, contactName, title, gross }) =>
      `${contactName}, ${title} (id ${id}, ${formatMoney(gross)})`,
    lookup: "sevdesk_invoice_list (type template)",
  });
}

export function scheduleOf(template: Template): Record<keyof ScheduleChange, string | undefined> {
  const { status, generates } = template;
  const running = generates === null ? undefined : generates ? "active" : "paused";
  return { state: status === "ended" ? "ended" : running, ...timingOf(template) };
}

/** The fields of `wanted` in which the template differs. */
export function scheduleChanges(
  template: Template,
  wanted: ScheduleChange,
): Change[] {
  const held = scheduleOf(template);
  return (["state", "repeat", "nextDate", "repeatUntil"] as const).flatMap((field) => {
    const value = wanted[field];
    return value && value !== held[field] ? [{ field, old: held[field] ?? null, new: value }] : [];
  });
}

/** What to send for `wanted`, so that no change bills past periods unasked. */
export function settleSchedule(
  template: Template,
  wanted: ScheduleChange,
  today: Day,
): ScheduleChange {
  const { state, repeat, nextDate, repeatUntil } = { ...scheduleOf(template), ...wanted };
  const because = (why: string): never => refuse("schedule", template, why);
  const catchUp =
    "and sevDesk would write an invoice for each missed period. Pass a later nextDate";
  if (wanted.nextDate && wanted.nextDate < today) because(`${nextDate} has passed, ${catchUp}`);
  // Where sevDesk does not tell the state, the template may be running.
  if (state && state !== "active") return wanted;
  if (!repeat && state) because("it has no interval. Pass repeat");
  if (nextDate && repeatUntil && repeatUntil < nextDate) {
    because(
      `it would end on ${repeatUntil}, before its next invoice on ${nextDate}. Pass a later ` +
        "repeatUntil, or state ended",
    );
  }
  // A later end takes up a template that has run out.
  if (!wanted.state && !wanted.repeat && !(wanted.repeatUntil && nextDate && nextDate < today)) {
    return wanted;
  }
  if (!nextDate) because("it has no next date. Pass nextDate");
  else if (nextDate < today) because(`its next date ${nextDate} has passed, ${catchUp}`);
  // sevDesk counts missed periods from the start date, which moves with `nextDate`.
  return { ...wanted, nextDate };
}

/** sevDesk starts over from a new start, even on a day that it has billed. */
export async function refuseBilledDay(
  books: Books,
  template: Template,
  { nextDate }: ScheduleChange,
): Promise<void> {
  // No later day can have been billed yet.
  if (nextDate !== books.today) return;
  const billed = (await readDerived(books, template, "invoice")).find(({ date }) =>
    date === nextDate
  );
  if (!billed) return;
  const why = `it has written ${nameOf(billed)} today, and would write another`;
  refuse("schedule", template, `${why}. Pass a later nextDate`);
}

/** Saves `change`, and gives the template as it then is. */
export async function reschedule(
  steps: BookSteps,
  template: Template,
  change: ScheduleChange,
): Promise<Template> {
  const read = (): Promise<Template> => findTemplate(afresh(steps.call), `id:${template.id}`);
  await steps.run({
    name: "schedule",
    request: scheduleRequest(template, change),
    result: () => true,
    prove: async () => scheduleChanges(await read(), change).length === 0 || undefined,
    check: `See the schedule of invoice ${template.id} with sevdesk_document_get.`,
  });
  return read();
}
