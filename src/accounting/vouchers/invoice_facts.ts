/** What an e-invoice means for this company's books. */
import { UserError } from "../../core/errors.ts";
import { type Cents, formatMoney, scale, sumOf } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import type { EInvoice, Party } from "../../files/receipt/e_invoice.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { CompanyRecord } from "../../sevdesk/wire/reference.ts";
import { nameKey, nameWords } from "../matching/parties.ts";
import { compact } from "./supplier.ts";

/** The credit notes of UNTDID 1001. They state a refund as a positive amount. */
const CREDIT_NOTES = ["81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532"];
const SELF_BILLED = ["389", "261"];
const ROUNDING: Cents = 2;

/** `issued`: the company is the seller. `other`: by VAT ID it is neither party; `unsure`: by name. */
type Role = "received" | "issued" | "other" | "unsure";

function sameVatId(party: Party, company: CompanyRecord): boolean | undefined {
  const [theirs, ours] = [party.vatId, company.vatNumber].map(compact);
  return theirs && ours ? theirs === ours : undefined;
}

export function roleIn({ seller, buyer }: EInvoice, company: CompanyRecord): Role {
  const own = nameWords(company.name);
  const named = nameWords(buyer.name);
  // A sole trader is addressed with or without the trade, so either name may be the longer.
  const shared = own.filter((word) => named.includes(word)).length;
  const addressed = sameVatId(buyer, company);
  if (addressed ?? (shared > 0 && shared >= Math.min(2, own.length, named.length))) {
    return "received";
  }
  if (sameVatId(seller, company) ?? nameKey(seller.name) === nameKey(company.name)) return "issued";
  if (addressed === false) return "other";
  return own.length > 0 && named.length > 0 ? "unsure" : "received";
}

/** A customer's self-billing is the only sale that arrives as a receipt. */
export function isSelfBilled({ typeCode }: EInvoice): boolean {
  return SELF_BILLED.includes(typeCode ?? "");
}

function signOf(invoice: EInvoice): 1 | -1 {
  const credits = invoice.format === "ubl_credit_note" ||
    CREDIT_NOTES.includes(invoice.typeCode ?? "");
  // Some senders write a credit note's amounts negative as well.
  return credits && (invoice.gross ?? invoice.payable ?? 0) > 0 ? -1 : 1;
}

/** As a voucher states them: negative for a refund. */
export function totalsOf(invoice: EInvoice): { gross: Cents; payable: Cents } {
  const gross = invoice.gross ?? invoice.payable ?? 0;
  return { gross: signOf(invoice) * gross, payable: signOf(invoice) * (invoice.payable ?? gross) };
}

/** The gross amount at each VAT rate. */
export function sharesOf(invoice: EInvoice): { rate: number; gross: Cents }[] {
  const { vat, tax, gross } = invoice;
  const rates = Map.groupBy(vat, ({ rate }) => rate ?? 0);
  const shares = [...rates].map(([rate, lines]) => ({
    rate,
    gross: sumOf(lines, (line) => (line.base ?? 0) + (line.tax ?? 0)),
  })).filter((share) => share.gross !== 0);
  if (vat.length === 0 && gross !== null) {
    // The MINIMUM profile has totals only, which can still show a single rate.
    const rate = [0, 19, 7].find((known) => Math.abs(scale(gross - tax, known, 100) - tax) <= 1);
    if (rate !== undefined) shares.push({ rate, gross });
  }
  const gap = (gross ?? 0) - sumOf(shares, (share) => share.gross);
  if (shares.length === 0 || Math.abs(gap) > ROUNDING) {
    throw new UserError("The e-invoice does not split its total by VAT rate. Pass positions.");
  }
  return shares.map(({ rate, gross }, index) => ({
    rate,
    gross: signOf(invoice) * (gross + (index === 0 ? gap : 0)),
  }));
}

/** What a bookkeeper would want to hear before this invoice is booked or paid. */
export function invoiceWarnings(invoice: EInvoice, role: Role, contact?: Contact): Phrase[] {
  const { gross, payable } = totalsOf(invoice);
  const [total, rest] = [gross, payable].map(formatMoney);
  const known = compact(contact?.iban);
  return [
    role === "unsure" && {
      en: `It is addressed to "${invoice.buyer.name}".`,
      de: `Die Rechnung ist an „${invoice.buyer.name}“ gerichtet.`,
    },
    Math.abs(gross - payable) >= 100 && {
      en: `Only ${rest} of ${total} is due. If the advances are booked, book the rest alone.`,
      de:
        `Von ${total} sind nur ${rest} fällig. Sind die Anzahlungen gebucht, nur den Rest buchen.`,
    },
    invoice.typeCode === "384" && gross > 0 && {
      en: "It corrects an earlier invoice, which must not stay booked beside it.",
      de: "Sie berichtigt eine frühere Rechnung, die nicht daneben gebucht bleiben darf.",
    },
    role !== "issued" && invoice.iban !== null && /^[A-Z]{2}/.test(known) &&
    known !== compact(invoice.iban) && {
      en: `Its IBAN is not the contact's (${known}). Ask the supplier before paying.`,
      de: `Die IBAN ist nicht die des Kontakts (${known}). Vor dem Zahlen nachfragen.`,
    },
  ].filter((warning) => warning !== false);
}
