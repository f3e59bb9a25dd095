import { createdId } from "../../sevdesk/answer.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { cancelRequest } from "../../sevdesk/writes/actions.ts";
import type { Books } from "../books.ts";
import { nameOf } from "../documents/find.ts";
import type { BookSteps } from "../steps.ts";
import { readFollowUps } from "./dependents.ts";
import { hasPayments } from "./reset.ts";
import { refuse } from "./transition.ts";

/** sevDesk stores a cancelled invoice as paid, with nothing paid. Only its cancellation tells. */
export async function readCancellation(
  books: Books,
  document: Document,
  batchSize: number,
): Promise<Document | undefined> {
  if (document.kind !== "invoice" || document.status !== "paid") return undefined;
  return (await readFollowUps(books, document.id, "cancellation", batchSize))[0];
}

/** sevDesk neither cancels nor resets an invoice that a credit note points at. */
export async function refuseCredited(
  books: Books,
  action: string,
  document: Document,
  batchSize: number,
): Promise<void> {
  if (document.kind !== "invoice") return;
  const [credit] = await readFollowUps(books, document.id, "credit_note", batchSize);
  if (!credit) return;
  refuse(
    action,
    document,
    `${nameOf(credit)} refers to it. Delete that first, or correct the rest with ` +
      "sevdesk_credit_note_create",
  );
}

export function refuseCancel(invoice: Document): void {
  const { type, status } = invoice;
  const because = (why: string): never => refuse("cancel", invoice, why);
  if (type === "template") because("it is a template. End it with sevdesk_invoice_schedule");
  if (status === "draft") because("it is a draft. Delete it with sevdesk_record_delete");
  if (type === "reminder") because(`it is a reminder. Its invoice is id:${invoice.origin?.id}`);
  if (type === "cancellation") because("it is a cancellation itself. Write a new invoice");
  if (status !== "paid" && hasPayments(invoice)) {
    because(
      "it is partly paid. Remove its payments with sevdesk_document_reset, or use " +
        "sevdesk_credit_note_create",
    );
  }
}

/** Gives the id of the cancellation. An invoice can have only one, so finding it is proof. */
export function cancelInvoice(steps: BookSteps, invoice: Document): Promise<string> {
  return steps.run({
    name: "cancel",
    request: cancelRequest(invoice.id),
    result: (answer) => createdId(answer),
    prove: async () => (await readFollowUps(steps.call, invoice.id, "cancellation"))[0]?.id,
    check: `See with sevdesk_document_get whether ${nameOf(invoice)} is cancelled.`,
  });
}
