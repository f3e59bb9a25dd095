import { UserError } from "../../core/errors.ts";
import { DOCUMENT_KINDS, type DocumentKind } from "../../core/toolsets.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { deleteRequest } from "../../sevdesk/writes/actions.ts";
import { readTransaction } from "../banking/read.ts";
import { afresh, type Books } from "../books.ts";
import { readContact } from "../contacts/read.ts";
import { nameOf, readDocument } from "../documents/find.ts";
import type { BookSteps } from "../steps.ts";
import { readDocumentsOfContact } from "./dependents.ts";
import { refuse } from "./transition.ts";

export interface RecordRef {
  kind: DocumentKind | "contact" | "transaction";
  id: string;
}

const INSTEAD: Readonly<Record<DocumentKind, string>> = {
  invoice: "Cancel it with sevdesk_invoice_cancel",
  credit_note: "If the customer does not have it, make it a draft with sevdesk_document_reset",
  order: "Record an offer as rejected with sevdesk_document_update",
  voucher: "Make it a draft with sevdesk_document_reset",
};

export function refuseDeleteDocument(document: Document): void {
  const { kind, type, status } = document;
  if (status === "draft") return;
  const isRecurring = kind === "invoice" && type === "template";
  const instead = isRecurring ? "End it with sevdesk_invoice_schedule" : INSTEAD[kind];
  refuse("delete", document, `it is ${status}, and only drafts can be deleted. ${instead}`);
}

export function refuseDeleteTransaction({ id, status }: Transaction): void {
  if (status === "open") return;
  const tool = status === "private" ? "sevdesk_transaction_update" : "sevdesk_document_reset";
  throw new UserError(`Cannot delete transaction ${id}: it is ${status}. Open it with ${tool}.`);
}

export async function refuseDeleteContact(
  books: Books,
  { id, name }: Contact,
  batchSize: number,
): Promise<void> {
  const [first, ...more] = (await Promise.all(
    DOCUMENT_KINDS.map((kind) => readDocumentsOfContact(books, id, kind, batchSize)),
  )).flat();
  if (!first) return;
  throw new UserError(
    `Cannot delete contact ${name}: it is used by ${nameOf(first)}` +
      `${more.length > 0 ? ` and ${more.length} more` : ""}. Keep it, or delete those first.`,
  );
}

async function isGone(books: Books, { kind, id }: RecordRef): Promise<boolean> {
  if (kind === "contact") return !await readContact(afresh(books), id);
  return !await (kind === "transaction"
    ? readTransaction(books, id)
    : readDocument(books, kind, id));
}

export async function deleteRecord(steps: BookSteps, record: RecordRef): Promise<void> {
  const { kind, id } = record;
  const others = { contact: "Contact", transaction: "CheckAccountTransaction" };
  const model = kind === "contact" || kind === "transaction" ? others[kind] : KINDS[kind].model;
  await steps.run({
    name: "delete",
    request: deleteRequest(model, id),
    result: () => true,
    prove: async () => await isGone(steps.call, record) || undefined,
    check: `See whether ${kind} ${id} is still in sevDesk.`,
  });
  if (await isGone(steps.call, record)) return;
  throw new UserError(`sevDesk accepted the deletion of ${kind} ${id} but keeps it. Look there.`);
}
