/** The requests that change a draft, each with its proof. */
import * as z from "zod";
import { UserError } from "../../core/errors.ts";
import type { Language } from "../../core/text.ts";
import { createdId } from "../../sevdesk/answer.ts";
import { type Draft, LANGUAGES, type SalesKind, type Stored } from "../../sevdesk/draft.ts";
import { printedLanguage, redrawPdf } from "../../sevdesk/files.ts";
import { type DocumentType, KINDS } from "../../sevdesk/kinds.ts";
import type { ApiAnswer } from "../../sevdesk/request.ts";
import { parseWire } from "../../sevdesk/wire/values.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import {
  deriveRequest,
  differs,
  languageRequest,
  nextNumberRequest,
  saveRequest,
} from "../../sevdesk/writes/drafts.ts";
import type { Books } from "../books.ts";
import {
  nameOf,
  queryDocuments,
  readDerived,
  readPositions,
  rereadDocument,
} from "../documents/find.ts";
import type { BookSteps } from "../steps.ts";
import { readStored } from "./stored.ts";
import { readSameDay, twinsAmong } from "./twins.ts";

/** `ownId` is the draft that it is for, which sevDesk may have given that number unreserved. */
export function reserveNumber(
  steps: BookSteps,
  { kind, type }: { kind: SalesKind; type: DocumentType },
  ownId?: string,
): Promise<string> {
  const { call } = steps;
  const request = nextNumberRequest(kind, type, true);
  const numberIn = ({ objects }: ApiAnswer): string =>
    parseWire(z.string().min(1), objects, request.path);
  const peek = async (): Promise<string> =>
    numberIn(await call.api.send(nextNumberRequest(kind, type, false)));
  let expected: string | undefined;
  return steps.run({
    name: "number",
    request,
    before: async () => void (expected = await peek()),
    result: numberIn,
    // Whoever moved the counter, a number that it has passed and no document holds is free.
    async prove() {
      if (!expected || await peek() === expected) return undefined;
      const holders = await queryDocuments(call, kind, { [KINDS[kind].numberField]: expected });
      return holders.some(({ id, number }) => number === expected && id !== ownId)
        ? undefined
        : expected;
    },
    check: `At worst one ${KINDS[kind].label} number is skipped; nothing was saved under it.`,
  });
}

/** sevDesk takes edits of a finalized document too, and the web app is outside our lock. */
export async function requireDraft(books: Books, target: DocumentRef): Promise<void> {
  const document = await rereadDocument(books, target);
  if (document.status === "draft" || document.type === "template") return;
  throw new UserError(
    `Cannot change ${nameOf(document)}: it was finalized in the meantime. Check it as it is now.`,
  );
}

function lookFor({ kind, type, contactName, date }: Draft): string {
  const filter = type === "template" ? " (type template)" : "";
  return `Look for a draft for ${contactName} dated ${date} with sevdesk_${kind}_list${filter}.`;
}

export function create(steps: BookSteps, draft: Draft, twins: readonly string[]): Promise<string> {
  return steps.run({
    name: "draft",
    request: saveRequest(draft),
    result: (answer) => createdId(answer, KINDS[draft.kind].key),
    async prove(isTaken) {
      const [made, ...more] = twinsAmong(await readSameDay(steps.call, draft), draft).filter((
        row,
      ) =>
        !twins.includes(row.id) && !isTaken(row.id) && row.status === "draft" &&
        row.title === draft.title &&
        (draft.number === null || row.number === draft.number)
      );
      if (!made || more.length > 0) return undefined;
      const names = (await readPositions(steps.call, made)).map(({ name }) => name);
      return String(names) === String(draft.lines.map(({ name }) => name)) ? made.id : undefined;
    },
    check: lookFor(draft),
  });
}

export function derive(
  steps: BookSteps,
  draft: Draft,
  parent: DocumentRef,
  twins: readonly string[],
): Promise<string> {
  return steps.run({
    name: `draft from ${parent.kind}`,
    request: deriveRequest(draft, parent.id),
    result: (answer) => createdId(answer, KINDS[draft.kind].key),
    async prove(isTaken) {
      const made = (await readDerived(steps.call, parent, draft.kind))
        .filter((row) => row.type === draft.type && !twins.includes(row.id) && !isTaken(row.id));
      return made.length === 1 ? made[0]?.id : undefined;
    },
    check:
      `Look at the documents related to ${parent.kind} ${parent.id} with sevdesk_document_get.`,
  });
}

export function overwrite(steps: BookSteps, draft: Draft, stored: Stored): Promise<string> {
  const { call } = steps;
  const { kind } = draft;
  return steps.run({
    name: "draft",
    request: saveRequest(draft, stored),
    before: () => requireDraft(call, { kind, id: stored.id }),
    result: () => stored.id,
    async prove() {
      const now = await readStored(call, kind, await rereadDocument(call, { kind, id: stored.id }));
      return differs(draft, now.draft) ? undefined : stored.id;
    },
    check: `Look at ${KINDS[kind].label} ${stored.id} with sevdesk_document_get.`,
  });
}

export async function setLanguage(
  steps: BookSteps,
  kind: SalesKind,
  id: string,
  language: Language,
): Promise<void> {
  const [{ api }, { model }] = [steps.call, KINDS[kind]];
  // sevDesk sets it on an order or credit note only once that has been drawn.
  if (kind !== "invoice") await redrawPdf(api, model, id);
  await steps.run({
    name: "language",
    request: languageRequest(kind, id, language),
    result: () => true,
    prove: async () => await printedLanguage(api, model, id) === LANGUAGES[language] || undefined,
    check:
      "Look at the PDF with sevdesk_document_render; sevdesk_document_update sets the language.",
  });
}
