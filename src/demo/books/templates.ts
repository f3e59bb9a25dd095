import type { Day } from "../../core/day.ts";
import type { Document } from "../ledger.ts";
import { type Books, today } from "./books.ts";
import { deriveDraft } from "./documents.ts";
import { provisionalNumber } from "./lifecycle.ts";

const ENDED = 50;
const GENERATED_AT = 4 * 3600;

/** The interval is never validated: one that makes no sense just generates nothing. */
function following(day: Day, interval: string | null): Day | undefined {
  if (!/^P(\d{1,3}[YMWD])+$/.test(interval ?? "")) return undefined;
  const next = Temporal.PlainDate.from(day).add(interval ?? "").toString();
  return next > day ? next : undefined;
}

/** Makes one draft for each period of a recurring invoice that has begun. */
export function generateDue(books: Books, template: Document): void {
  const { recurrence, status, header, headText, footText, timeToPay } = template;
  if (!recurrence?.generates || status === ENDED) return;
  const last = [today(books), recurrence.end ?? "9999"].sort()[0] ?? "";
  while (recurrence.next && recurrence.next <= last) {
    const next = following(recurrence.next, recurrence.interval);
    if (!next) return;
    const texts = { header, headText, footText, timeToPay };
    const number = provisionalNumber(template);
    deriveDraft(books, template, "invoice", {
      ...texts,
      number,
      date: recurrence.next,
      time: GENERATED_AT,
    });
    recurrence.next = next;
  }
}
