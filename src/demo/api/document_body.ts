/** The header of a document in a body, as fields of the ledger. */
import * as z from "zod";
import type { DocumentKind } from "../../core/toolsets.ts";
import { given } from "../books/books.ts";
import type { DocumentFields } from "../books/documents.ts";
import type { Document, Ledger, Recurrence } from "../ledger.ts";
import { COMMISSIONS, KINDS } from "../tables/kinds.ts";
import { EXCHANGE_RATES, PAYMENT_METHODS } from "../tables/lookups.ts";
import { TAX_RULES, taxRule, taxSetId } from "../tables/tax_rules.ts";
import { checkRef, country, day, entryId, flag, note, number, parse, ref, text } from "./body.ts";
import { found, refuseIf } from "./exchange.ts";

const headerSchema = z.object({
  id: text.nullable(),
  status: number,
  invoiceNumber: note,
  creditNoteNumber: note,
  orderNumber: note,
  description: note,
  invoiceType: z.enum(KINDS.invoice.types),
  creditNoteType: z.enum(KINDS.credit_note.types),
  orderType: z.enum(KINDS.order.types),
  voucherType: z.enum(KINDS.voucher.types),
  invoiceDate: day,
  creditNoteDate: day,
  orderDate: day,
  voucherDate: day.nullable(),
  deliveryDate: day.nullable(),
  deliveryDateUntil: day.nullable(),
  paymentDeadline: day.nullable(),
  timeToPay: number.nullable(),
  discount: number,
  discountTime: number.nullable(),
  contact: ref("Contact"),
  supplier: ref("Contact").nullable(),
  supplierName: note,
  vatNumber: note,
  iban: note,
  contactPerson: ref("SevUser"),
  header: note,
  headText: note,
  footText: note,
  customerInternalNote: note,
  address: note,
  addressName: note,
  addressStreet: note,
  addressZip: note,
  addressCity: note,
  addressCountry: country,
  deliveryAddressCountry: z.string().regex(/^[a-z]{2}$/).nullable(),
  taxRule: ref("TaxRule"),
  taxType: z.enum(["default", "eu", "noteu", "ss", "custom"]),
  taxSet: ref("TaxSet").nullable(),
  taxText: note,
  creditDebit: z.enum(["C", "D"]),
  bookingCategory: z.enum(["UNDERACHIEVEMENT", "ACCOUNTING_TYPE", ...COMMISSIONS]),
  refSrcInvoice: ref("Invoice").nullable(),
  origin: z.object({ id: text, objectName: z.enum(["Order", "Invoice"]) }).nullable(),
  currency: z.string().length(3),
  propertyExchangeRate: number.nullable(),
  propertyForeignCurrencyDeadline: day.nullable(),
  showNet: flag,
  paymentMethod: entryId("PaymentMethod", PAYMENT_METHODS).nullable(),
  costCentre: ref("CostCentre").nullable(),
  propertyIsEInvoice: flag.nullable(),
  accountIntervall: note,
  accountStartDate: day.nullable(),
  accountNextInvoice: day.nullable(),
  accountEndDate: day.nullable(),
  propertyAutoGenerateRecurringInvoice: flag,
  reminderCharge: number.nullable(),
  version: number,
}).partial();

export type Header = z.output<typeof headerSchema>;

export function readHeader(body: unknown): Header {
  return parse(headerSchema, body);
}

function sideOf({ creditDebit, bookingCategory }: Header): Document["side"] | undefined {
  if (creditDebit) return creditDebit === "C" ? "expense" : "revenue";
  if (bookingCategory) return COMMISSIONS.includes(bookingCategory) ? "expense" : "revenue";
}

function taxFields(header: Header, side: Document["side"], { company }: Ledger): DocumentFields {
  const { taxType, taxSet } = header;
  refuseIf(header.taxRule && taxType, 422, null, "Send either taxRule or taxType");
  if (header.taxRule) {
    refuseIf(company.system === "1.0", 422, null, "Tax rules need sevdesk-Update 2.0");
    return { taxRule: found(taxRule(Number(header.taxRule)), "TaxRule").id, taxType: null };
  }
  if (!taxType) return {};
  refuseIf(taxType === "custom" && company.system === "2.0", 422, null, "Tax sets are gone in 2.0");
  const rule = TAX_RULES.find((known) =>
    taxType === "custom"
      ? taxSetId(known.id) === taxSet
      : known.taxType === taxType && known.side === side
  );
  return { taxRule: found(rule, "TaxSet").id, taxType: company.system === "1.0" ? taxType : null };
}

function recurrenceOf(header: Header, old?: Recurrence | null): Recurrence {
  const { accountStartDate: start, accountNextInvoice: next = start } = header;
  const changes = given({
    interval: header.accountIntervall,
    start,
    next: start === old?.start ? header.accountNextInvoice : next,
    end: header.accountEndDate,
    generates: header.propertyAutoGenerateRecurringInvoice,
  });
  const blank = { interval: null, start: null, next: null, end: null, generates: false };
  return Object.assign(blank, old, changes);
}

function originOf({ refSrcInvoice, origin }: Header): Document["origin"] | undefined {
  if (refSrcInvoice) return { kind: "invoice", id: refSrcInvoice };
  return origin && { kind: origin.objectName === "Order" ? "order" : "invoice", id: origin.id };
}

function exchangeRateOf(header: Header, old?: Document): number | undefined {
  const { currency = old?.currency ?? "EUR", propertyExchangeRate } = header;
  if (currency === "EUR") return 1;
  const isLookedUp = header.propertyForeignCurrencyDeadline || currency !== old?.currency;
  return propertyExchangeRate ?? (isLookedUp ? EXCHANGE_RATES[currency] ?? 0.5 : undefined);
}

/** Only what was sent, so that the rest of `old` survives an update. */
export function headerFields(
  kind: DocumentKind,
  header: Header,
  ledger: Ledger,
  old?: Document,
): DocumentFields {
  const { invoiceType, creditNoteType, orderType, voucherType } = header;
  const own = {
    invoice: { number: header.invoiceNumber, type: invoiceType, date: header.invoiceDate },
    credit_note: {
      number: header.creditNoteNumber,
      type: creditNoteType,
      date: header.creditNoteDate,
    },
    order: { number: header.orderNumber, type: orderType, date: header.orderDate },
    voucher: { number: header.description, type: voucherType, date: header.voucherDate },
  }[kind];
  const side = sideOf(header) ?? old?.side ?? "revenue";
  const contactId = kind === "voucher" ? header.supplier : header.contact;
  checkRef(ledger.contacts, "Contact", contactId);
  checkRef(ledger.users, "SevUser", header.contactPerson);
  checkRef(ledger.costCentres, "CostCentre", header.costCentre);
  return given({
    ...own,
    side,
    contactId,
    deliveryDate: header.deliveryDate,
    deliveryUntil: header.deliveryDateUntil,
    paymentDeadline: header.paymentDeadline,
    timeToPay: header.timeToPay,
    skontoPercent: header.discount,
    skontoDays: header.discountTime ?? undefined,
    supplierName: header.supplierName,
    vatId: header.vatNumber,
    iban: header.iban,
    contactPersonId: header.contactPerson,
    header: header.header,
    headText: header.headText,
    footText: header.footText,
    note: header.customerInternalNote,
    address: header.address,
    addressName: header.addressName,
    street: header.addressStreet,
    zip: header.addressZip,
    city: header.addressCity,
    country: header.addressCountry,
    deliveryCountry: header.deliveryAddressCountry,
    ...taxFields(header, side, ledger),
    taxText: header.taxText,
    bookingCategory: header.bookingCategory,
    origin: originOf(header),
    currency: header.currency,
    exchangeRate: exchangeRateOf(header, old),
    showNet: header.showNet,
    paymentMethodId: header.paymentMethod,
    costCentreId: kind === "order" ? undefined : header.costCentre,
    eInvoice: header.propertyIsEInvoice ?? undefined,
    recurrence: (own.type ?? old?.type) === "WKR"
      ? recurrenceOf(header, old?.recurrence)
      : undefined,
  });
}
