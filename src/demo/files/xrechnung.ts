import { addDays, type Day } from "../../core/day.ts";
import { formatMoney, sumOf } from "../../core/money.ts";
import type { Company, Contact, Document, Position } from "../ledger.ts";

const NAMESPACE = "urn:un:unece:uncefact:data:standard";
const PROFILE = "urn:cen.eu:en16931:2017#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0";

function node(name: string, ...children: string[]): string {
  return `<ram:${name}>${children.join("")}</ram:${name}>`;
}

function leaf(name: string, value: string | number | null | undefined, attribute = ""): string {
  const text = String(value ?? "").replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return text && `<ram:${name}${attribute && ` ${attribute}`}>${text}</ram:${name}>`;
}

function date(name: string, day: Day): string {
  const digits = day.replaceAll("-", "");
  return node(name, `<udt:DateTimeString format="102">${digits}</udt:DateTimeString>`);
}

function party(
  role: string,
  { name, street, zip, city, vatId }: Pick<Contact, "name" | "vatId"> & Partial<Company>,
  country: string | null,
): string {
  return node(
    `${role}TradeParty`,
    leaf("Name", name),
    node(
      "PostalTradeAddress",
      leaf("PostcodeCode", zip),
      leaf("LineOne", street),
      leaf("CityName", city),
      leaf("CountryID", country?.toUpperCase()),
    ),
    vatId ? node("SpecifiedTaxRegistration", leaf("ID", vatId, 'schemeID="VA"')) : "",
  );
}

function line({ name, quantity, net, taxRate }: Position, index: number): string {
  const price = leaf("ChargeAmount", (net / 100 / (quantity || 1)).toFixed(4));
  return node(
    "IncludedSupplyChainTradeLineItem",
    node("AssociatedDocumentLineDocument", leaf("LineID", index + 1)),
    node("SpecifiedTradeProduct", leaf("Name", name)),
    node("SpecifiedLineTradeAgreement", node("NetPriceProductTradePrice", price)),
    node("SpecifiedLineTradeDelivery", leaf("BilledQuantity", quantity, 'unitCode="C62"')),
    node(
      "SpecifiedLineTradeSettlement",
      node(
        "ApplicableTradeTax",
        leaf("TypeCode", "VAT"),
        leaf("CategoryCode", taxRate ? "S" : "E"),
        leaf("RateApplicablePercent", taxRate),
      ),
      node(
        "SpecifiedTradeSettlementLineMonetarySummation",
        leaf("LineTotalAmount", formatMoney(net)),
      ),
    ),
  );
}

function settlement(invoice: Document, company: Company, day: Day): string {
  return node(
    "ApplicableHeaderTradeSettlement",
    leaf("InvoiceCurrencyCode", "EUR"),
    node(
      "SpecifiedTradeSettlementPaymentMeans",
      leaf("TypeCode", 58),
      node("PayeePartyCreditorFinancialAccount", leaf("IBANID", company.iban)),
    ),
    ...invoice.byRate.map(({ rate, net, tax }) =>
      node(
        "ApplicableTradeTax",
        leaf("CalculatedAmount", formatMoney(tax)),
        leaf("TypeCode", "VAT"),
        leaf("BasisAmount", formatMoney(net)),
        leaf("CategoryCode", rate ? "S" : "E"),
        leaf("RateApplicablePercent", rate),
      )
    ),
    node(
      "SpecifiedTradePaymentTerms",
      date("DueDateDateTime", addDays(day, invoice.timeToPay ?? 0)),
    ),
    node(
      "SpecifiedTradeSettlementHeaderMonetarySummation",
      leaf("LineTotalAmount", formatMoney(sumOf(invoice.positions, ({ net }) => net))),
      leaf("TaxBasisTotalAmount", formatMoney(invoice.net)),
      leaf("TaxTotalAmount", formatMoney(invoice.tax), 'currencyID="EUR"'),
      leaf("GrandTotalAmount", formatMoney(invoice.gross)),
      leaf("DuePayableAmount", formatMoney(invoice.gross)),
    ),
  );
}

/** An invoice in the CII syntax of XRechnung: enough to be read, not to pass a validator. */
export function xrechnung(invoice: Document, company: Company, buyer?: Contact): string {
  const { street, zip, city, addressName, country } = invoice;
  const day = invoice.date ?? "";
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<rsm:CrossIndustryInvoice xmlns:rsm="${NAMESPACE}:CrossIndustryInvoice:100"`,
    `  xmlns:ram="${NAMESPACE}:ReusableAggregateBusinessInformationEntity:100"`,
    `  xmlns:udt="${NAMESPACE}:UnqualifiedDataType:100">`,
    "<rsm:ExchangedDocumentContext>",
    node("GuidelineSpecifiedDocumentContextParameter", leaf("ID", PROFILE)),
    "</rsm:ExchangedDocumentContext><rsm:ExchangedDocument>",
    leaf("ID", invoice.number) + leaf("TypeCode", 380) + date("IssueDateTime", day),
    "</rsm:ExchangedDocument><rsm:SupplyChainTradeTransaction>",
    ...invoice.positions.map(line),
    node(
      "ApplicableHeaderTradeAgreement",
      leaf("BuyerReference", buyer?.buyerReference),
      party("Seller", company, "de"),
      party(
        "Buyer",
        { name: addressName ?? "", street, zip, city, vatId: buyer?.vatId ?? null },
        country,
      ),
    ),
    node("ApplicableHeaderTradeDelivery"),
    settlement(invoice, company, day),
    "</rsm:SupplyChainTradeTransaction></rsm:CrossIndustryInvoice>",
  ].join("\n");
}
