import * as z from "zod";
import { lastingFlaws } from "../../accounting/audit/before_locking.ts";
import { nameOf } from "../../accounting/documents/find.ts";
import { enshrine, readPeriod, refuseEnshrine } from "../../accounting/lifecycle/enshrine.ts";
import { UserError } from "../../core/errors.ts";
import { formatPeriod, type Period } from "../../core/period.ts";
import type { Phrase } from "../../core/text.ts";
import { BOOKED_KINDS, type DocumentKind, KIND_TOOLSETS } from "../../core/toolsets.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import type { Call } from "../call.ts";
import { period } from "../fields.ts";
import { MAX_PLAN_ITEMS, type Plan } from "../plan.ts";
import { writeTool } from "../tool.ts";
import {
  documentItem,
  outcomeOf,
  type Particulars,
  planDocuments,
  readBack,
  records,
} from "./batch.ts";
import { GERMAN } from "./german.ts";

const LOCKS: Phrase = {
  en: "Locking cannot be undone: the documents can never be changed or deleted again. " +
    "Payments can still be booked.",
  de: "Die Festschreibung ist endgültig: Die Dokumente lassen sich nie mehr ändern oder löschen. " +
    "Zahlungen können weiter gebucht werden.",
};

const UNFINISHED: Phrase = {
  en: "The period is not over yet. Later documents in it will not be locked.",
  de: "Der Zeitraum läuft noch. Spätere Dokumente darin werden nicht festgeschrieben.",
};

const MAX_NAMED = 20;

function locking(document: Document): Particulars<DocumentRef> {
  const data = { kind: document.kind, id: document.id };
  // Revenue and expenses in one total would mean nothing.
  const done = document.locked ? outcomeOf(document) : undefined;
  return { amount: undefined, irreversible: LOCKS, done, data };
}

function draftsWarning(drafts: readonly Document[]): Phrase {
  const names = drafts.slice(0, MAX_NAMED).map((draft) => `${nameOf(draft)} (${draft.contactName})`)
    .join(", ") + (drafts.length > MAX_NAMED ? ", …" : "");
  return {
    en: `Drafts cannot be locked, so ${drafts.length} are left out: ${names}.`,
    de: `Entwürfe lassen sich nicht festschreiben; ausgelassen (${drafts.length}): ${names}.`,
  };
}

/** `unlocked` is sorted by date, so the day before its first excess document ends a part that fits. */
function refuseOversize({ from }: Period, unlocked: readonly Document[]): void {
  const excess = unlocked[MAX_PLAN_ITEMS];
  if (!excess) return;
  const to = unlocked.findLast(({ date }) => (date ?? "") < (excess.date ?? ""))?.date;
  const start = to ? `Start with period ${formatPeriod({ from, to })} and repeat, or pass` : "Pass";
  throw new UserError(
    `Cannot lock the period at once: ${unlocked.length} documents in it are not locked, and one ` +
      `plan holds ${MAX_PLAN_ITEMS}. ${start} a kind or documents.`,
  );
}

async function planPeriod(
  call: Call,
  kinds: readonly DocumentKind[],
  period: Period,
): Promise<Plan<DocumentRef>> {
  const { unlocked, drafts, locked } = await readPeriod(call, kinds, period);
  refuseOversize(period, unlocked);
  const isVoucher = ({ kind }: Document): boolean => kind === "voucher";
  const flaws = unlocked.some(isVoucher) ? await lastingFlaws(call, period) : undefined;
  return {
    items: unlocked.map((document) => {
      const warnings = isVoucher(document) ? flaws?.get(document.id) : undefined;
      return documentItem(document, { ...locking(document), warnings });
    }),
    warnings: [
      ...drafts.length > 0 ? [draftsWarning(drafts)] : [],
      ...period.to >= call.today ? [UNFINISHED] : [],
    ],
    extra: {
      period: formatPeriod(period),
      alreadyLocked: locked,
      leftOut: drafts.map(({ kind, id, number }) => ({ kind, id, number, reason: "draft" })),
    },
  };
}

export const tool = writeTool({
  name: "sevdesk_document_enshrine",
  title: "Lock documents",
  germanTitle: "Dokumente festschreiben",
  german: GERMAN,
  toolset: "docs",
  tier: "commit",
  effect: "converges",
  destructive: true,
  description: "Lock (freeze) documents for good, so that they cannot be changed: those named, " +
    "or all of a period, to close a month, quarter or year. To check it first use " +
    "sevdesk_books_audit. Deutsch: festschreiben (schreib, schreibe fest), Festschreibung, " +
    "sperren (sperre), unveränderbar, GoBD, Monat abschließen.",
  input: z.object({
    kind: z.enum(BOOKED_KINDS).optional(),
    documents: records.optional(),
    period: period.optional(),
  }),
  plan({ kind, documents, period }, call) {
    if (period && !documents) {
      const offered = BOOKED_KINDS.filter((known) =>
        call.server.toolsets.some((on) => on === KIND_TOOLSETS[known])
      );
      return planPeriod(call, kind ? [kind] : offered, period);
    }
    if (period || !kind || !documents) {
      throw new UserError("Cannot lock: pass either kind and documents, or a period.");
    }
    return planDocuments(call, kind, documents, (document) => {
      refuseEnshrine(document);
      return locking(document);
    });
  },
  async apply(document, steps) {
    await enshrine(steps, document);
    return { ...await readBack(steps.call, document), kind: document.kind };
  },
});
