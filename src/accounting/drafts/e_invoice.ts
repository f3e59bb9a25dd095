/** When an invoice must be an e-invoice (§ 14, § 27 (38) UStG), and what sevDesk needs for one. */
import { inForce } from "../../core/in_force.ts";
import { parsePeriod } from "../../core/period.ts";
import type { Phrase } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import { readTurnover } from "../ledger/turnover.ts";
import type { Problems } from "../problems.ts";
import { readTable } from "../reference.ts";
import { E_INVOICE_DUTY, isCoveredSale } from "../tax/e_invoice_duty.ts";
import type { Composed } from "./compose.ts";
import { ruleOf } from "./tax.ts";
import { totalsOf } from "./totals.ts";
import type { Wishes } from "./wishes.ts";

const SEPA_TRANSFER = "58";

const DUTY_APPLIES: Phrase = {
  en: "This is an e-invoice, as the law requires for this customer and day of supply.",
  de: "Dies ist eine E-Rechnung, weil sie für diesen Kunden und Leistungszeitpunkt Pflicht ist.",
};

const DUTY_IGNORED: Phrase = {
  en: "The law requires an e-invoice for this customer and day of supply, and this is none.",
  de: "Für diesen Kunden und Leistungszeitpunkt ist eine E-Rechnung Pflicht; dies ist keine.",
};

async function isCompulsory(books: Books, { draft, customer }: Composed): Promise<boolean> {
  const supplied = draft.deliveryUntil ?? draft.deliveryDate ?? draft.date;
  const duty = inForce(E_INVOICE_DUTY, supplied);
  const gross = draft.currency === "EUR" ? totalsOf(draft).gross : undefined;
  const taxable = isCoveredSale(draft.tax.name, gross);
  if (!duty || !taxable || !customer.isBusiness || customer.country.code !== "DE") return false;
  if (!duty.above) return true;
  const yearBefore = parsePeriod(String(Number(supplied.slice(0, 4)) - 1));
  // A past year is long and seldom changes, and rows that were kept are checked again anyway.
  return await readTurnover({ ...books, live: false }, yearBefore) > duty.above;
}

function lacking(owner: string, fields: Record<string, unknown>, where: string): string[] {
  const names = Object.keys(fields).filter((name) => !fields[name]);
  return names.length > 0 ? [`An e-invoice needs ${owner} ${names.join(", ")}; ${where}.`] : [];
}

async function missingData(books: Books, { draft, customer }: Composed): Promise<string[]> {
  const company = await readCompany(books);
  const { street, zip, city } = draft.address;
  const { buyerReference, email } = customer;
  const where = customer.id ? "add it with sevdesk_contact_update" : "add it to newContact";
  return [
    ...lacking("the company's", {
      "street": company.addressStreet,
      "zip": company.addressZip,
      "city": company.addressCity,
      "IBAN": company.bankIban,
      "BIC": company.bankBic,
      "e-mail address": company.contactEmail,
      "phone number": company.contactPhone,
      "tax number or VAT ID": company.taxNumber ?? company.vatNumber,
    }, "add it in sevDesk's settings"),
    ...lacking("the contact's", { street, zip, city, buyerReference, email }, where),
    ...lacking("a", { paymentMethod: draft.paymentMethodId }, "pass it"),
    ...ruleOf(draft.tax)?.rates === "destination"
      ? ["sevDesk makes no e-invoice under One Stop Shop; pass eInvoice false."]
      : [],
  ];
}

/** Completes an invoice that is to be an e-invoice, and names all that is still missing. */
async function asEInvoice(
  books: Books,
  composed: Composed,
  problems: Problems,
  because?: string,
): Promise<Draft> {
  const paymentMethodId = composed.draft.paymentMethodId ??
    (await readTable(books, "payment_methods")).find(({ code }) => code === SEPA_TRANSFER)?.id ??
    null;
  const draft = { ...composed.draft, eInvoice: true, paymentMethodId };
  const missing = await missingData(books, { ...composed, draft });
  if (because && missing.length > 0) {
    problems.add(`It is to be an e-invoice ${because}; eInvoice false makes a plain one.`);
  }
  problems.add(...missing);
  return draft;
}

/** A new invoice is an e-invoice if that was asked for, if its model was one, or if it must be. */
export async function settleEInvoice(
  books: Books,
  composed: Composed,
  wished: boolean | undefined,
  problems: Problems,
): Promise<Composed> {
  const { draft, warnings } = composed;
  if (draft.eInvoice) {
    const because = wished ? undefined : "like the one that it copies";
    return { ...composed, draft: await asEInvoice(books, composed, problems, because) };
  }
  if (!await isCompulsory(books, composed)) return composed;
  if (wished === false) return { ...composed, warnings: [...warnings, DUTY_IGNORED] };
  return {
    ...composed,
    draft: await asEInvoice(books, composed, problems, "as the law requires one here"),
    warnings: [...warnings, DUTY_APPLIES],
  };
}

/** A change that brings the duty about makes an e-invoice. One that was plain in spite of it stays. */
export async function settleChanged(
  books: Books,
  composed: Composed,
  held: Draft,
  { eInvoice: wished, contact }: Wishes,
  problems: Problems,
): Promise<Composed> {
  const { draft } = composed;
  if (draft.kind !== "invoice") return composed;
  if (draft.eInvoice) {
    if (held.eInvoice && !contact) return composed;
    return { ...composed, draft: await asEInvoice(books, composed, problems) };
  }
  const waived = held.contactId === draft.contactId &&
    await isCompulsory(books, { ...composed, draft: held });
  return settleEInvoice(books, composed, waived ? false : wished, problems);
}
