/** The header rows of the four kinds of document. */
import { NO_SUMS, sumOf } from "../../../core/money.ts";
import type { DocumentKind } from "../../../core/toolsets.ts";
import { type Books, byId } from "../../books/books.ts";
import { nameOf } from "../../books/contacts.ts";
import type { Document } from "../../ledger.ts";
import { countryId } from "../../tables/countries.ts";
import { taxSetId } from "../../tables/tax_rules.ts";
import { isoAt, isoDay, midnight } from "../../time.ts";
import type { Row } from "../exchange.ts";
import { decimal, documentRef, flag, money, ref, sumFields } from "../values.ts";

export function momentOf({ date, time }: Document): number {
  return date ? midnight(date) + time : NaN;
}

function dateOf(row: Document): string | null {
  return row.date && isoAt(momentOf(row));
}

function common(row: Document): Row {
  const foreign = row.foreign ?? NO_SUMS;
  const undiscounted = sumOf(row.positions, (position) => position.optional ? 0 : position.net);
  return {
    status: String(row.status),
    createUser: ref("SevUser", row.contactPersonId),
    origin: documentRef(row.origin),
    taxRule: ref("TaxRule", row.taxType ? null : String(row.taxRule)),
    taxType: row.taxType,
    taxSet: ref("TaxSet", row.taxType === "custom" ? taxSetId(row.taxRule) : null),
    currency: row.currency,
    sumNetForeignCurrency: money(foreign.net),
    sumTaxForeignCurrency: money(foreign.tax),
    sumGrossForeignCurrency: money(foreign.gross),
    sumDiscounts: money(row.net - undiscounted),
    sumDiscountsForeignCurrency: "0",
  };
}

function letter(row: Document): Row {
  return {
    contact: ref("Contact", row.contactId),
    contactPerson: ref("SevUser", row.contactPersonId),
    header: row.header,
    headText: row.headText,
    footText: row.footText,
    address: row.address,
    addressName: row.addressName,
    addressName2: null,
    addressStreet: row.street,
    addressZip: row.zip,
    addressCity: row.city,
    addressCountry: ref("StaticCountry", countryId(row.country)),
    addressParentName: null,
    addressParentName2: null,
    addressGender: null,
    deliveryAddressCountry: row.deliveryCountry ?? undefined,
    // Not the company's regime, whatever the name suggests.
    smallSettlement: "0",
    taxRate: "0",
    taxText: row.taxText,
    customerInternalNote: row.note,
    showNet: flag(row.showNet),
    sendDate: isoDay(row.sendDate),
    sendType: row.sendType,
  };
}

function payable(row: Document): Row {
  return {
    deliveryDate: isoDay(row.deliveryDate),
    deliveryDateUntil: isoDay(row.deliveryUntil),
    payDate: isoDay(row.payDate),
    costCentre: ref("CostCentre", row.costCentreId),
    enshrined: isoDay(row.locked),
  };
}

function paidAmount({ paid, status }: Document): number | null {
  return paid !== 0 || status === 1000 ? paid / 100 : null;
}

function invoice(row: Document): Row[] {
  const { recurrence, reminder } = row;
  return [sumFields(row), common(row), letter(row), payable(row), {
    invoiceNumber: row.number,
    invoiceType: row.type,
    invoiceDate: dateOf(row),
    timeToPay: decimal(row.timeToPay),
    discount: String(row.skontoPercent),
    discountTime: String(row.skontoDays),
    paymentMethod: ref("PaymentMethod", row.paymentMethodId),
    paidAmount: paidAmount(row),
    dunningLevel: decimal(reminder?.level),
    reminderTotal: reminder && money(reminder.total),
    reminderDebit: reminder && money(reminder.total),
    reminderDeadline: isoDay(reminder?.deadline),
    reminderCharge: reminder && "0",
    accountIntervall: recurrence?.interval ?? null,
    accountStartDate: isoDay(recurrence?.start),
    accountNextInvoice: isoDay(recurrence?.next),
    accountEndDate: isoDay(recurrence?.end),
    datevConnectOnline: null,
    sendPaymentReceivedNotificationDate: null,
  }];
}

function creditNote(row: Document): Row[] {
  return [sumFields(row), common(row), letter(row), payable(row), {
    creditNoteNumber: row.number,
    creditNoteType: row.type,
    creditNoteDate: dateOf(row),
    bookingCategory: row.bookingCategory,
    refSrcInvoice: documentRef(row.origin),
  }];
}

function order(row: Document): Row[] {
  return [sumFields(row), common(row), letter(row), {
    orderNumber: row.number,
    orderType: row.type,
    orderDate: dateOf(row),
    version: "0",
    deliveryTerms: null,
    paymentTerms: null,
  }];
}

function voucher(row: Document, { ledger }: Books): Row[] {
  const { recurrence } = row;
  const supplier = byId(ledger.contacts, row.contactId);
  return [sumFields(row), common(row), payable(row), {
    description: row.number,
    voucherType: row.type,
    voucherDate: dateOf(row),
    creditDebit: row.side === "expense" ? "C" : "D",
    supplier: ref("Contact", row.contactId),
    supplierName: row.supplierName,
    supplierNameAtSave: supplier ? nameOf(supplier) : row.supplierName,
    vatNumber: row.vatId,
    iban: row.iban,
    document: ref("Document", row.fileId),
    paymentDeadline: isoDay(row.paymentDeadline),
    paidAmount: paidAmount(row),
    showNet: flag(row.showNet),
    recurringInterval: recurrence?.interval ?? null,
    recurringStartDate: isoDay(recurrence?.start),
    recurringNextVoucher: isoDay(recurrence?.next),
    recurringLastVoucher: null,
    recurringEndDate: isoDay(recurrence?.end),
  }];
}

export const DOCUMENT_FIELDS: Readonly<
  Record<DocumentKind, (row: Document, books: Books) => Row[]>
> = { invoice, credit_note: creditNote, order, voucher };
