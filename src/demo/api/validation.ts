/** What sevDesk checks beyond the shape of a body. Most of it waits until a draft is finalized. */
import { sumOf } from "../../core/money.ts";
import { type Books, byId } from "../books/books.ts";
import { derivedFrom, type DocumentFields, isDraft } from "../books/documents.ts";
import type { Company, Document, Ledger, Position } from "../ledger.ts";
import { bookingAccount } from "../tables/accounts.ts";
import { taxRule } from "../tables/tax_rules.ts";
import { found, Refusal, refuseIf } from "./exchange.ts";

const SMALL_BUSINESS_RULES = [10, 11, 13, 15, 16, 22];
const OSS_RULES = [18, 19, 20];

export function fitsRegime({ smallBusiness }: Company, rule: number): boolean {
  return smallBusiness ? SMALL_BUSINESS_RULES.includes(rule) : rule !== 11;
}

export function refuseLocked({ kind, locked }: Document): void {
  if (kind === "voucher") refuseIf(locked, 400, null, "The voucher is enshrined");
  refuseIf(locked, 422, 322, "The document is enshrined and cannot be changed");
}

function invalidIf(condition: unknown, message: string): void {
  refuseIf(condition, 422, 7100, `Validation failed: ${message}`);
}

type Taxed = Pick<Document, "side" | "taxRule" | "taxType"> & { positions: Partial<Position>[] };

/** Bookkeeping 1.0 has no rules, and checks nothing. */
export function checkTaxes({ side, positions, ...document }: Taxed, company: Company): void {
  invalidIf(positions.length === 0, "at least one position is required");
  const rule = taxRule(document.taxRule);
  if (document.taxType || !rule) return;
  invalidIf(!fitsRegime(company, rule.id), `tax rule ${rule.id} is not allowed for this client`);
  invalidIf(![side, "either"].includes(rule.side), `tax rule ${rule.id} is for the other side`);
  for (const { taxRate = 0, account = null, legacy } of positions) {
    invalidIf(rule.rates?.includes(taxRate) === false, `${taxRate} % does not fit the tax rule`);
    const rules = legacy ? undefined : bookingAccount(account)?.taxRules;
    invalidIf(rules?.includes(rule.id) === false, `account ${account} does not fit the tax rule`);
  }
}

export function checkFinalizing(document: Document, books: Books): void {
  const { ledger } = books;
  const { kind, type, origin, taxRule: rule } = document;
  if (kind === "order" || type === "MA") return;
  checkTaxes(document, ledger.company);
  invalidIf(document.gross < 0, "the total must not be negative");
  const isPart = type === "AR" || type === "TR";
  invalidIf(isPart && rule !== 1 && rule !== 11, `type ${type} needs tax rule 1 or 11`);
  invalidIf(OSS_RULES.includes(rule) && !document.deliveryCountry, "OSS needs a country");
  const invoice = kind === "credit_note" && byId(ledger.documents.invoice, origin?.id);
  if (!invoice) return;
  const others = derivedFrom(books, invoice, "credit_note").filter((note) => !isDraft(note));
  const credited = sumOf([document, ...others], ({ gross }) => gross);
  refuseIf(credited > invoice.gross, 422, 455, "The credit notes exceed the invoice");
}

export function checkCreditable(invoice: Document): void {
  refuseIf(isDraft(invoice), 422, 251, "The invoice is still a draft");
  refuseIf(!["RE", "ER"].includes(invoice.type), 422, null, "This type takes no credit note");
}

export function checkCreditNote(note: DocumentFields, { company, documents }: Ledger): void {
  const { bookingCategory, origin, positions = [] } = note;
  refuseIf(!note.deliveryDate, 422, 460, "deliveryDate is required");
  const isLegacyOnly = bookingCategory === "ACCOUNTING_TYPE" && company.system === "2.0";
  refuseIf(isLegacyOnly, 422, null, "This booking category is gone in 2.0");
  if (bookingCategory !== "UNDERACHIEVEMENT") return;
  refuseIf(!origin, 422, null, "refSrcInvoice is required");
  const invoice = found(byId(documents.invoice, origin?.id), "Invoice");
  checkCreditable(invoice);
  const differs = positions.some((row) => !invoice.byRate.some(({ rate }) => rate === row.taxRate));
  refuseIf(differs, 422, 456, "The tax rate differs from that of the invoice");
}

export function checkEInvoice(invoice: DocumentFields, { company, contacts }: Ledger): void {
  const contact = byId(contacts, invoice.contactId);
  const needed = {
    paymentMethod: invoice.paymentMethodId,
    address: invoice.street && invoice.zip && invoice.city,
    "contact.buyerReference": contact?.buyerReference,
    "contact.email": contact?.channels.some(({ type }) => type === "EMAIL"),
    "sevClient.address": company.street && company.zip && company.city,
    "sevClient.bankIban": company.iban,
    "sevClient.bankBic": company.bic,
    "sevClient.contactEmail": company.email,
    "sevClient.contactPhone": company.phone,
    "sevClient.taxNumber": company.taxNumber ?? company.vatId,
  };
  const missing = Object.entries(needed).filter(([, value]) => !value).map(([name]) => name);
  if (missing.length > 0) {
    throw new Refusal(400, 830, "E-invoice data is missing", { "missing information": missing });
  }
  invalidIf(OSS_RULES.includes(invoice.taxRule ?? 0), "an e-invoice cannot use One Stop Shop");
}

export function refuseCredited(document: Document, books: Books): void {
  const isCredited = derivedFrom(books, document, "credit_note").length > 0;
  refuseIf(isCredited, 422, 170, "A credit note refers to this invoice");
}
