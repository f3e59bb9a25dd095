import { byKey, lowestIdFirst } from "../../core/collections.ts";
import type { Period } from "../../core/period.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { type DocumentRef, enshrineRequest } from "../../sevdesk/writes/actions.ts";
import type { Books } from "../books.ts";
import { readDocuments } from "../documents/read.ts";
import type { BookSteps } from "../steps.ts";
import { refuse, runTransition } from "./transition.ts";

export function refuseEnshrine(document: Document): void {
  if (document.type === "template") {
    refuse("lock", document, "it is a template. Lock the documents made from it");
  }
  if (document.status === "draft") {
    refuse("lock", document, "it is a draft. Finalize it with sevdesk_document_finalize");
  }
}

/** The booked documents that are dated in `period`, oldest first, and the drafts among them. */
export async function readPeriod(
  books: Books,
  kinds: readonly DocumentKind[],
  period: Period,
): Promise<{ unlocked: Document[]; drafts: Document[]; locked: number }> {
  const lists = await Promise.all(kinds.map((kind) => readDocuments(books, kind, { period })));
  const documents = lists.flatMap((list) => list.toSorted(lowestIdFirst))
    .filter(({ type }) => type !== "template")
    .sort(byKey(({ date }) => date ?? ""));
  const { unlocked = [], drafts = [], locked = [] } = Object.groupBy(
    documents,
    (row) => row.status === "draft" ? "drafts" : row.locked ? "locked" : "unlocked",
  );
  return { unlocked, drafts, locked: locked.length };
}

export function enshrine(steps: BookSteps, document: DocumentRef): Promise<void> {
  return runTransition(steps, document, {
    name: "lock",
    request: enshrineRequest(document),
    goal: "locked",
    reached: ({ locked }) => locked,
  });
}
