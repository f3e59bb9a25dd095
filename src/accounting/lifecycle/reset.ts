import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { resetRequest } from "../../sevdesk/writes/actions.ts";
import { readPayments, readTransaction, readTransactions } from "../banking/read.ts";
import { type Books, once } from "../books.ts";
import { readPaymentsOf } from "../documents/payments.ts";
import { paymentsOf } from "../open_items/amount.ts";
import type { BookSteps } from "../steps.ts";
import { refuse, refuseTemplate, runTransition } from "./transition.ts";

export type ResetTarget = "open" | "draft";

/** Partial payments from before mid-2024 leave an invoice at `open`. */
export function hasPayments({ status, paid }: Pick<Document, "status" | "paid">): boolean {
  return status === "paid" || status === "partly_paid" || Boolean(paid);
}

export function isReset(document: Document, to: ResetTarget): boolean {
  return document.status === to && !hasPayments(document);
}

/** Throws if the document itself shows that it must not be reset. */
export function refuseReset(document: Document, to: ResetTarget): void {
  const { kind, type, status, locked, foreign, currency } = document;
  const because = (why: string): never => refuse("reset", document, why);
  refuseTemplate("reset", document);
  if (type === "cancellation") because("a cancellation is final. Write a new invoice");
  if (status === "draft" && to === "open") {
    because("it is a draft. Open it with sevdesk_document_finalize");
  }
  // Only an invoice gives up its payments once it is locked.
  if (locked && (to === "draft" || kind !== "invoice")) {
    const instead = kind === "invoice" ? "sevdesk_invoice_cancel" : "a further document";
    because(`it is locked (festgeschrieben). Correct it with ${instead}`);
  }
  if (kind === "voucher" && foreign && hasPayments(document)) {
    because(
      `sevDesk would revalue this paid ${currency} voucher at today's rate. ` +
        "Correct it with a second voucher",
    );
  }
}

/** A locked bank line keeps its payment, whatever the state of the document. */
export async function refuseLockedPayments(
  books: Books,
  document: Document,
  batchSize: number,
): Promise<void> {
  if (!hasPayments(document)) return;
  const few = batchSize <= FEW_LOOKUPS;
  const payments = few
    ? await readPaymentsOf(books, document)
    : paymentsOf(document, await readPayments(books));
  const ids = payments.flatMap(({ transactionId }) => transactionId ?? []);
  const lines = few
    ? await Promise.all(ids.map((id) => readTransaction(books, id)))
    : await once(books, "all transactions", () => readTransactions(books));
  const locked = lines.find((line) => line?.locked && ids.includes(line.id));
  if (!locked) return;
  const why = `its payment, transaction ${locked.id}, is locked (festgeschrieben)`;
  refuse("reset", document, `${why}. Correct it with a further document`);
}

/** Removes all payments and, for `draft`, takes the finalizing back. `document` is as planned. */
export async function resetDocument(
  steps: BookSteps,
  document: Pick<Document, "kind" | "id" | "status"> & { paid?: Document["paid"] },
  to: ResetTarget,
): Promise<void> {
  const { id, status, paid = null } = document;
  const step = (goal: ResetTarget): Promise<void> =>
    runTransition(steps, document, {
      name: `reset to ${goal}`,
      request: resetRequest(document, goal),
      goal: goal === "open" ? "open and unpaid" : "a draft",
      reached: (now) => isReset(now, goal),
    });
  if (status === "draft") return;
  if (hasPayments({ status, paid }) || status === "in_transfer") {
    await step("open");
    steps.note({ id, status: "open" });
  }
  if (to === "draft") await step("draft");
}
