import { formatMoney } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import { finalizeRequest } from "../../sevdesk/actions.ts";
import { numberRequest } from "../../sevdesk/header_requests.ts";
import { readPage } from "../../sevdesk/lists.ts";
import { saveVoucherRequest } from "../../sevdesk/vouchers.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { type Books, once } from "../books.ts";
import { readCompany } from "../company.ts";
import type { FullDocument } from "../document.ts";
import { documentList } from "../documents.ts";
import { reserveNumber } from "../drafts/steps.ts";
import type { BookSteps } from "../steps.ts";
import { taxRuleName } from "../tax_rules.ts";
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
      .sort((a, b) => (b.sentDate ?? "").localeCompare(a.sentDate ?? ""))[0];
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

/** `draft` is the document as it was planned. */
export async function finalizeDocument(steps: BookSteps, draft: FullDocument): Promise<void> {
  // Without a number, finalizing a credit note has failed halfway and has doubled numbers.
  if (draft.kind === "credit_note" && !draft.number) {
    const number = await reserveNumber(steps, draft.kind, draft.type);
    await runTransition(steps, draft, {
      name: "set number",
      request: numberRequest(draft, number),
      goal: `numbered ${number}`,
      reached: (now) => now.number === number,
    });
  }
  await runTransition(steps, draft, {
    name: "finalize",
    request: draft.kind === "voucher"
      ? saveVoucherRequest({ id: draft.id, final: true, header: draft })
      : finalizeRequest(draft),
    goal: "finalized",
    reached: ({ status }) => status !== "draft",
  });
}
