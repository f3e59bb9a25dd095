import { orProblem } from "../../core/errors.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { findContact } from "../contacts/read.ts";
import { nameOf } from "../documents/find.ts";
import { copyOf, staleWarnings, termsWarnings } from "./carry_over.ts";
import type { Source } from "./plan.ts";
import { readStored } from "./stored.ts";
import type { Wishes } from "./wishes.ts";

/** A new document like `model`, for the same contact or another. */
export async function copySource(
  books: Books,
  wishes: Wishes,
  { kind, type }: Pick<Draft, "kind" | "type">,
  model: FullDocument,
): Promise<Source> {
  const { contact, newContact } = wishes;
  const [{ draft: earlier }, named] = await Promise.all([
    readStored(books, kind, model),
    // A contact that is not found is reported with the rest, when the draft is composed.
    contact ? orProblem(() => findContact(books, contact)) : undefined,
  ]);
  const sameContact = !newContact && (!named || ("id" in named && named.id === model.contactId));
  return {
    base: { ...copyOf(earlier, sameContact), kind, type },
    facts: { copyOf: nameOf(model) },
    warningsOf: (draft) => [...staleWarnings(draft, earlier), ...termsWarnings(draft, earlier)],
  };
}
