/** Cross Industry Invoice: XRechnung, ZUGFeRD 2 and Factur-X, and under older names ZUGFeRD 1. */
import type { XmlNode } from "../xml.ts";
import type { EInvoice, Party, Skonto } from "./e_invoice.ts";
import { bestSkonto } from "./skonto.ts";
import { centsOf, codeOf, dayOf, decimalOf, isIn, subjectOf, wordsOf } from "./values.ts";

function partyOf(party: XmlNode | undefined): Party {
  const registration = party?.all("SpecifiedTaxRegistration/ID")
    .find((id) => id.attribute("schemeID") === "VA");
  return {
    name: wordsOf(party?.textAt("Name")),
    vatId: codeOf(registration?.text),
    country: codeOf(party?.textAt("PostalTradeAddress/CountryID")),
  };
}

function statedSkonto(terms: XmlNode): Skonto[] {
  const percent = decimalOf(terms.first("CalculationPercent"));
  const period = terms.first("BasisPeriodMeasure");
  const days = period?.attribute("unitCode") === "DAY" ? decimalOf(period) : null;
  return percent !== null && days !== null ? [{ percent, days }] : [];
}

export function readCii(root: XmlNode): EInvoice {
  const header = root.first("ExchangedDocument", "HeaderExchangedDocument");
  const trade = root.first("SupplyChainTradeTransaction", "SpecifiedSupplyChainTradeTransaction");
  const [agreement, delivery, settlement] = ["Agreement", "Delivery", "Settlement"].map((part) =>
    trade?.first(`ApplicableHeaderTrade${part}`, `ApplicableSupplyChainTrade${part}`)
  );
  const totals = settlement?.first(
    "SpecifiedTradeSettlementHeaderMonetarySummation",
    "SpecifiedTradeSettlementMonetarySummation",
  );
  const settled = (path: string): XmlNode[] => settlement?.all(path) ?? [];
  const dayAt = (node: XmlNode | undefined, path: string): string | null =>
    dayOf(node?.textAt(`${path}/DateTimeString`));
  const currency = codeOf(settlement?.textAt("InvoiceCurrencyCode"));
  const issueDate = dayAt(header, "IssueDateTime");
  const lines = trade?.all("IncludedSupplyChainTradeLineItem") ?? [];
  const terms = [
    ...settled("SpecifiedTradePaymentTerms/Description"),
    ...header?.all("IncludedNote/Content") ?? [],
  ];
  return {
    format: root.name === "CrossIndustryDocument" ? "zugferd1" : "cii",
    number: wordsOf(header?.textAt("ID")),
    typeCode: codeOf(header?.textAt("TypeCode")),
    issueDate,
    currency,
    seller: partyOf(agreement?.first("SellerTradeParty")),
    buyer: partyOf(agreement?.first("BuyerTradeParty")),
    net: centsOf(totals?.first("TaxBasisTotalAmount")),
    tax: centsOf(totals?.all("TaxTotalAmount").find((amount) => isIn(currency, amount))) ?? 0,
    gross: centsOf(totals?.first("GrandTotalAmount")),
    payable: centsOf(totals?.first("DuePayableAmount")),
    vat: settled("ApplicableTradeTax").map((line) => ({
      category: codeOf(line.textAt("CategoryCode")),
      rate: decimalOf(line.first("RateApplicablePercent", "ApplicablePercent")),
      base: centsOf(line.first("BasisAmount")),
      tax: centsOf(line.first("CalculatedAmount")),
    })),
    lineCount: lines.filter((line) => !line.first("AssociatedDocumentLineDocument/ParentLineID"))
      .length,
    subject: subjectOf(lines, "SpecifiedTradeProduct/Name"),
    iban: codeOf(
      settlement?.textAt(
        "SpecifiedTradeSettlementPaymentMeans/PayeePartyCreditorFinancialAccount/IBANID",
      ),
    ),
    dueDate: dayAt(settlement, "SpecifiedTradePaymentTerms/DueDateDateTime"),
    deliveryDate: dayAt(settlement, "BillingSpecifiedPeriod/StartDateTime") ??
      dayAt(delivery, "ActualDeliverySupplyChainEvent/OccurrenceDateTime"),
    deliveryUntil: dayAt(settlement, "BillingSpecifiedPeriod/EndDateTime"),
    skonto: bestSkonto(
      terms.map(({ text }) => text),
      issueDate,
      settled("SpecifiedTradePaymentTerms/ApplicableTradePaymentDiscountTerms").flatMap(
        statedSkonto,
      ),
    ),
  };
}
