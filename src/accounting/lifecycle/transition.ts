import { UserError } from "../../core/errors.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import type { ApiRequest } from "../../sevdesk/request.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import { nameOf, rereadDocument } from "../documents/find.ts";
import type { BookSteps } from "../steps.ts";

/** Refuses `action` on a document. `why` gives the cause and the next step. */
export function refuse(action: string, document: Document, why: string): never {
  throw new UserError(`Cannot ${action} ${nameOf(document)}: ${why}.`);
}

export function refuseTemplate(action: string, document: Document): void {
  if (document.type !== "template") return;
  const place = document.kind === "invoice" ? "with sevdesk_invoice_schedule" : "in sevDesk";
  refuse(action, document, `it is a recurring template. Start or stop it ${place}`);
}

interface Transition {
  name: string;
  request: ApiRequest;
  before?(): Promise<void>;
  /** The wanted state in words, such as "locked". */
  goal: string;
  /** Must be false of the document as it was planned, so that it proves the step. */
  reached(document: FullDocument): boolean;
}

/** Runs a step whose effect shows on the document itself. */
export async function runTransition(
  steps: BookSteps,
  target: DocumentRef,
  { name, request, before, goal, reached }: Transition,
): Promise<void> {
  await steps.run({
    name,
    request,
    before,
    result: () => true,
    prove: async () => reached(await rereadDocument(steps.call, target)) || undefined,
    check: `See with sevdesk_document_get whether ${KINDS[target.kind].label} ${target.id} ` +
      `is ${goal}.`,
  });
}
