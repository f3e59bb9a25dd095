/** Applies a planned draft, step by step, and reads it back. */
import { formatMoney, formatSums, scale } from "../../core/money.ts";
import type { Language } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import type { Books } from "../books.ts";
import { rereadDocument } from "../documents/find.ts";
import { type ContactWrites, saveContact } from "../master_data/contact.ts";
import type { BookSteps, Outcome } from "../steps.ts";
import { create, derive, overwrite, reserveNumber, setLanguage } from "./steps.ts";
import { readStored } from "./stored.ts";
import { withNumber } from "./texts.ts";
import { totalsOf } from "./totals.ts";

export interface DraftData {
  draft: Draft;
  /** Documents that were there before and could be taken for the new one. */
  twins: string[];
  /** The order or invoice that sevDesk is to make it from. */
  parent?: DocumentRef;
  newContact?: ContactWrites;
  /** Of the printed labels, if they are to be set. */
  language?: Language;
}

function rateSurprise({ foreign, gross }: Document, draft: Draft): string | false {
  if (!foreign || !draft.correctedRate) return false;
  const expected = scale(foreign.gross, draft.correctedRate);
  // sevDesk may convert and round the net and the tax of each line apart.
  return Math.abs(gross - expected) > 2 * draft.lines.length &&
    `sevDesk converted it to ${formatMoney(gross)} EUR. At the rate of the invoice that it ` +
      `corrects, ${Number(draft.correctedRate.toFixed(6))}, it is ${formatMoney(expected)} EUR; ` +
      "the person has to correct the rate in sevDesk.";
}

function surprises(saved: Document, draft: Draft): string[] {
  const [sums, planned] = [saved.foreign ?? saved, totalsOf(draft)];
  return [
    (sums.net !== planned.net || sums.gross !== planned.gross) &&
    `sevDesk's sums differ from the preview, which showed ${formatMoney(planned.net)} net and ` +
      `${formatMoney(planned.gross)} gross.`,
    // sevDesk documents Skonto as a whole number.
    saved.skonto?.percent !== draft.skonto?.percent &&
    `sevDesk stored ${saved.skonto?.percent ?? 0} % Skonto, not ${draft.skonto?.percent ?? 0} %.`,
    draft.billedOrderId !== undefined && saved.origin?.id !== draft.billedOrderId &&
    `sevDesk did not link it to order ${draft.billedOrderId}; do not bill that order again.`,
    rateSurprise(saved, draft),
  ].filter((surprise) => surprise !== false);
}

/** The saved document as sevDesk has it, with a warning if that is not what was approved. */
export async function outcomeOf(books: Books, draft: Draft, id: string): Promise<Outcome> {
  const saved = await rereadDocument(books, { kind: draft.kind, id });
  const found = surprises(saved, draft);
  return {
    id,
    number: saved.number ?? undefined,
    type: saved.type,
    status: saved.status,
    contactId: saved.contactId,
    ...formatSums(saved.foreign ?? saved),
    currency: saved.currency,
    grossEur: saved.foreign ? formatMoney(saved.gross) : undefined,
    webUrl: documentUrl(saved),
    warnings: found.length > 0 ? [...found, "Check the draft before finalizing it."] : undefined,
  };
}

/** Finalizing numbers an invoice. The other kinds need their number to be saved at all. */
async function numbered(steps: BookSteps, draft: Draft, id?: string): Promise<Draft> {
  if (draft.kind === "invoice") return draft;
  return withNumber(draft, await reserveNumber(steps, draft, id));
}

async function saveDerived(
  steps: BookSteps,
  data: DraftData,
  parent: DocumentRef,
): Promise<string> {
  const { kind } = data.draft;
  const id = await derive(steps, data.draft, parent, data.twins);
  const notSaved = [...kind === "credit_note" ? ["positions"] : [], "dates, texts and terms"];
  steps.note({ id, saved: ["draft as sevDesk copied it"], notSaved });
  const stored = await readStored(steps.call, kind, await rereadDocument(steps.call, { kind, id }));
  const { lines, discount, netPrices } = stored.draft;
  // What an invoice bills of an order is for sevDesk to work out.
  const billed = kind === "invoice" ? { lines, discount, netPrices } : {};
  return overwrite(steps, { ...await numbered(steps, data.draft, id), ...billed }, stored);
}

async function saveNew(steps: BookSteps, { draft, twins, newContact }: DraftData): Promise<string> {
  const report = ({ id, saved, notSaved }: Outcome): void =>
    steps.note({ id: null, contactId: id, saved, notSaved: [notSaved, "draft"].flat() });
  const contactId = newContact ? await saveContact(steps, newContact, report) : draft.contactId;
  return create(steps, await numbered(steps, { ...draft, contactId }), twins);
}

export async function saveDraft(data: DraftData, steps: BookSteps): Promise<Outcome> {
  const { draft, parent, language } = data;
  const id = await (parent ? saveDerived(steps, data, parent) : saveNew(steps, data));
  steps.note({ id, saved: ["draft"], notSaved: language && ["language"] });
  if (language) await setLanguage(steps, draft.kind, id, language);
  return outcomeOf(steps.call, draft, id);
}
