/** UBL invoices and credit notes: XRechnung and Peppol. */
import type { XmlNode } from "../xml.ts";
import type { EInvoice, Party } from "./e_invoice.ts";
import { bestSkonto } from "./skonto.ts";
import { centsOf, codeOf, dayOf, decimalOf, isIn, subjectOf, wordsOf } from "./values.ts";

function partyOf(party: XmlNode | undefined): Party {
  const registration = party?.all("PartyTaxScheme")
    .find((scheme) => codeOf(scheme.textAt("TaxScheme/ID")) === "VAT");
  return {
    name: wordsOf(party?.textAt("PartyLegalEntity/RegistrationName", "PartyName/Name")),
    vatId: codeOf(registration?.textAt("CompanyID")),
    country: codeOf(party?.textAt("PostalAddress/Country/IdentificationCode")),
  };
}

export function readUbl(root: XmlNode): EInvoice {
  const currency = codeOf(root.textAt("DocumentCurrencyCode"));
  const issueDate = dayOf(root.textAt("IssueDate"));
  const totals = root.first("LegalMonetaryTotal");
  const taxTotals = root.all("TaxTotal").filter((total) =>
    isIn(currency, total.first("TaxAmount"))
  );
  const taxTotal = taxTotals.find((total) => total.first("TaxSubtotal")) ?? taxTotals[0];
  const lines = root.all(`${root.name}Line`);
  const terms = [...root.all("PaymentTerms/Note"), ...root.all("Note")];
  return {
    format: root.name === "CreditNote" ? "ubl_credit_note" : "ubl",
    number: wordsOf(root.textAt("ID")),
    typeCode: codeOf(root.textAt(`${root.name}TypeCode`)),
    issueDate,
    currency,
    seller: partyOf(root.first("AccountingSupplierParty/Party")),
    buyer: partyOf(root.first("AccountingCustomerParty/Party")),
    net: centsOf(totals?.first("TaxExclusiveAmount")),
    tax: centsOf(taxTotal?.first("TaxAmount")) ?? 0,
    gross: centsOf(totals?.first("TaxInclusiveAmount")),
    payable: centsOf(totals?.first("PayableAmount")),
    vat: (taxTotal?.all("TaxSubtotal") ?? []).map((line) => ({
      category: codeOf(line.textAt("TaxCategory/ID")),
      rate: decimalOf(line.first("TaxCategory/Percent")),
      base: centsOf(line.first("TaxableAmount")),
      tax: centsOf(line.first("TaxAmount")),
    })),
    lineCount: lines.length,
    subject: subjectOf(lines, "Item/Name"),
    iban: codeOf(root.textAt("PaymentMeans/PayeeFinancialAccount/ID")),
    dueDate: dayOf(root.textAt("DueDate", "PaymentMeans/PaymentDueDate")),
    deliveryDate: dayOf(root.textAt("InvoicePeriod/StartDate", "Delivery/ActualDeliveryDate")),
    deliveryUntil: dayOf(root.textAt("InvoicePeriod/EndDate")),
    skonto: bestSkonto(terms.map(({ text }) => text), issueDate),
  };
}
