/** The requests that change a draft, each with its proof. */
import * as z from "zod";
import { createdId } from "../../sevdesk/answer.ts";
import type { Draft, Language, SalesKind, Stored } from "../../sevdesk/draft.ts";
import {
  deriveRequest,
  differs,
  languageRequest,
  reserveNumberRequest,
  saveRequest,
} from "../../sevdesk/draft_requests.ts";
import { redrawPdf } from "../../sevdesk/files.ts";
import { type DocumentType, KINDS } from "../../sevdesk/kinds.ts";
import { parseWire } from "../../sevdesk/wire/values.ts";
import { readDerived, readPositions, rereadDocument } from "../document.ts";
import type { BookSteps } from "../steps.ts";
import { readStored } from "./stored.ts";
import { readTwins } from "./twins.ts";

export function reserveNumber(
  steps: BookSteps,
  kind: SalesKind,
  type: DocumentType,
): Promise<string> {
  const request = reserveNumberRequest(kind, type);
  // No proof: the counter does not tell who moved it.
  return steps.run({
    name: "number",
    request,
    result: ({ objects }) => parseWire(z.string().min(1), objects, request.path),
    check: `At worst one ${KINDS[kind].label} number is skipped; nothing was saved under it.`,
  });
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
    async prove() {
      const [made, ...more] = (await readTwins(steps.call, draft)).filter((row) =>
        !twins.includes(row.id) && row.status === "draft" && row.title === draft.title &&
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
  orderId: string,
  twins: readonly string[],
): Promise<string> {
  return steps.run({
    name: "draft from order",
    request: deriveRequest(draft, orderId),
    result: (answer) => createdId(answer, KINDS[draft.kind].key),
    async prove() {
      const made = (await readDerived(steps.call, { kind: "order", id: orderId }, draft.kind))
        .filter((row) => row.type === draft.type && !twins.includes(row.id));
      return made.length === 1 ? made[0]?.id : undefined;
    },
    check: `Look at the documents related to order ${orderId} with sevdesk_document_get.`,
  });
}

export function overwrite(steps: BookSteps, draft: Draft, stored: Stored): Promise<string> {
  const { call } = steps;
  const { kind } = draft;
  return steps.run({
    name: "draft",
    request: saveRequest(draft, stored),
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
  // sevDesk sets it on an order or credit note only once that has been drawn.
  if (kind !== "invoice") await redrawPdf(steps.call.api, KINDS[kind].model, id);
  // No proof: a record does not show its language.
  await steps.run({
    name: "language",
    request: languageRequest(kind, id, language),
    result: () => true,
    check:
      "Look at the PDF with sevdesk_document_render; sevdesk_document_update sets the language.",
  });
}
