import { byKey } from "../../core/collections.ts";
import { formatMoney } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import { SevdeskError } from "../../sevdesk/errors.ts";
import { redrawPdf } from "../../sevdesk/files.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { readPage } from "../../sevdesk/lists.ts";
import type { ApiRequest } from "../../sevdesk/request.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import { finalizeRequest } from "../../sevdesk/writes/actions.ts";
import { numberRequest } from "../../sevdesk/writes/headers.ts";
import { saveVoucherRequest } from "../../sevdesk/writes/vouchers.ts";
import { type Books, once } from "../books.ts";
import { readCompany } from "../company.ts";
import { readPositions } from "../documents/find.ts";
import { rateOf } from "../documents/rates.ts";
import { documentList } from "../documents/read.ts";
import { requireDraft, reserveNumber } from "../drafts/steps.ts";
import type { BookSteps } from "../steps.ts";
import { taxRuleName } from "../tax/rules.ts";
import { standingShares } from "../vouchers/facts.ts";
import { refuse, runTransition } from "./transition.ts";

function voucherFault(draft: Document): string | undefined {
  const missing = Object.entries({
    "receipt number": draft.number,
    "date": draft.date,
    "supplier": draft.contactId ?? draft.contactName,
    "tax rule": draft.taxRule ?? draft.taxType,
    "amount": draft.gross,
  }).flatMap(([field, value]) => value ? [] : [field]);
  if (missing.length === 0) return undefined;
  return `it has no ${missing.join(", no ")}. Complete it with sevdesk_voucher_book`;
}

async function salesFault(books: Books, draft: Document): Promise<string | undefined> {
  const next = "Correct it with sevdesk_document_update";
  if (!draft.contactId) return `it has no contact. ${next}`;
  if (draft.kind === "order" || draft.type === "reminder") return undefined;
  if (draft.gross < 0 && draft.type !== "cancellation") {
    return `its total is ${formatMoney(draft.gross)}. Use sevdesk_credit_note_create for a refund`;
  }
  // sevDesk checks a draft against the tax regime only when it is finalized.
  if (draft.side !== "revenue" || !draft.taxRule) return undefined;
  const { smallBusiness } = await readCompany(books);
  const rule = taxRuleName(draft);
  if (smallBusiness === (rule === "small_business")) return undefined;
  const regime = smallBusiness ? "a Kleinunternehmer" : "no Kleinunternehmer";
  return `its tax rule is ${rule}, and the company is ${regime}. ${next}`;
}

/** Throws what sevDesk would refuse of this draft, as far as its header shows it. */
export async function refuseFinalize(books: Books, action: string, draft: Document): Promise<void> {
  const fault = draft.kind === "voucher" ? voucherFault(draft) : await salesFault(books, draft);
  if (fault) refuse(action, draft, fault);
}

/** Whether finalizing may draw a number. A draft made from a template has a provisional one. */
export function drawsNumber({ kind, type, number }: Document): boolean {
  return kind === "invoice" ? type !== "reminder" : kind === "credit_note" && !number;
}

const RECENT_INVOICES = 50;

/**
 * An account can be set to lock documents as they are finalized. The API does not show that
 * setting, so the invoice that was finalized last is the only evidence.
 */
export function lockWarning(books: Books): Promise<Phrase> {
  return once(books, "lock warning", async () => {
    const { rows } = await readPage(books.api, documentList(books, "invoice"), {}, RECENT_INVOICES);
    const last = rows.filter(({ status, type }) => status !== "draft" && type !== "cancellation")
      .reverse().sort(byKey(({ sentDate }) => sentDate ?? "")).at(-1);
    if (last?.locked) {
      return {
        en: "This account probably locks (enshrines) documents for good on finalizing: its " +
          "latest invoice is locked. sevDesk's API does not show the setting.",
        de: "Dieses Konto schreibt Dokumente vermutlich beim Abschließen endgültig fest: Die " +
          "letzte Rechnung ist festgeschrieben. Die API zeigt die Einstellung nicht.",
      };
    }
    return {
      en: "An account can be set to lock (enshrine) documents for good on finalizing, which " +
        `sevDesk's API does not show.${last ? " The latest invoice was not locked." : ""}`,
      de: "Ein Konto kann Dokumente beim Abschließen endgültig festschreiben; die API zeigt das " +
        `nicht.${last ? " Die letzte Rechnung wurde nicht festgeschrieben." : ""}`,
    };
  });
}

/** A foreign voucher is saved only with a rate, which would convert its positions again. */
async function voucherRequest(books: Books, draft: Document): Promise<ApiRequest> {
  const save = { id: draft.id, final: true, header: draft };
  if (!draft.foreign) return saveVoucherRequest(save);
  const stored = await readPositions(books, draft);
  const lines = standingShares(draft, stored).map((share, index) => {
    const { accountId, legacyAccountId } = stored[index] ?? {};
    const account = accountId ?? legacyAccountId ??
      refuse("finalize", draft, "a position has no account. Complete it with sevdesk_voucher_book");
    return { ...share, accountId: account, legacy: !accountId };
  });
  const exchangeRate = rateOf(draft.gross, draft.foreign.gross);
  const positions = { lines, replaced: stored.map(({ id }) => id), exchangeRate };
  return saveVoucherRequest({ ...save, positions });
}

/** A stored PDF outlasts edits, and only a number given on finalizing is sure to renew it. */
async function renewPdf({ api }: Books, { kind, type, id }: Document): Promise<void> {
  if (kind === "voucher" || (kind === "invoice" && type !== "reminder")) return;
  await redrawPdf(api, KINDS[kind].model, id).catch((error: unknown) => {
    // What sevDesk will not draw has no stored PDF either.
    const { status = 0 } = error instanceof SevdeskError ? error.failure : {};
    if (![400, 404, 422].includes(status)) throw error;
  });
}

/** `draft` is the document as it was planned. */
export async function finalizeDocument(steps: BookSteps, draft: FullDocument): Promise<void> {
  const { call } = steps;
  const { kind, type } = draft;
  // Without a number, finalizing a credit note has failed halfway and has doubled numbers.
  if (kind === "credit_note" && !draft.number) {
    const number = await reserveNumber(steps, { kind, type });
    await runTransition(steps, draft, {
      name: "set number",
      request: numberRequest(draft, number),
      before: () => requireDraft(call, draft),
      goal: `numbered ${number}`,
      reached: (now) => now.number === number,
    });
  }
  await runTransition(steps, draft, {
    name: "finalize",
    request: kind === "voucher" ? await voucherRequest(call, draft) : finalizeRequest(draft),
    before: () => renewPdf(call, draft),
    goal: "finalized",
    reached: ({ status }) => status !== "draft",
  });
}
