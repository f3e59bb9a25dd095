import { createdId } from "../../sevdesk/answer.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import { reminderRequest } from "../../sevdesk/writes/actions.ts";
import { type ReminderLetter, reminderLetterRequest } from "../../sevdesk/writes/headers.ts";
import { rereadDocument } from "../documents/find.ts";
import { readFollowUps } from "../lifecycle/dependents.ts";
import { runTransition } from "../lifecycle/transition.ts";
import type { BookSteps } from "../steps.ts";

export interface ReminderOrder {
  invoiceId: string;
  /** The reminders that the invoice had when this was planned. */
  earlier: string[];
  letter: ReminderLetter;
}

/** sevDesk makes the draft without taking any words, so they are saved into it afterwards. */
export async function createReminder(
  steps: BookSteps,
  { invoiceId, earlier, letter }: ReminderOrder,
): Promise<FullDocument> {
  const id = await steps.run({
    name: "reminder",
    request: reminderRequest(invoiceId),
    result: (answer) => createdId(answer),
    async prove() {
      const made = (await readFollowUps(steps.call, invoiceId, "reminder"))
        .filter((reminder) => !earlier.includes(reminder.id));
      return made.length === 1 ? made[0]?.id : undefined;
    },
    check: `Look for a new reminder of invoice ${invoiceId} with sevdesk_document_get.`,
  });
  steps.note({ id, invoiceId });
  const draft = await rereadDocument(steps.call, { kind: "invoice", id });
  await runTransition(steps, draft, {
    name: "letter",
    request: reminderLetterRequest(draft, letter),
    goal: "worded as previewed",
    reached: ({ details }) => htmlToText(details.headText ?? "") === letter.text,
  });
  return rereadDocument(steps.call, draft);
}
