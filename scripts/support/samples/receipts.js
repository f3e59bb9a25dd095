/** Receipts in every format, made up for the tests. Amounts are cents. */
import { zlibSync } from "fflate";
import { formatMoney, scale, sumOf } from "../../../src/core/money.ts";

export const SELLER = { name: "Möller Bürobedarf GmbH", vatId: "DE999999117", country: "DE" };
/** The simulator's company. */
export const BUYER = { name: "Studio Elbfeder", vatId: "DE999999901", country: "DE" };
export const IBAN = "DE02999999990000012345";

function complete(fields) {
  const invoice = {
    number: "MB-1001",
    typeCode: "380",
    date: "2026-12-01",
    dueDate: "2026-12-31",
    currency: "EUR",
    seller: SELLER,
    buyer: BUYER,
    iban: IBAN,
    terms: "",
    prepaid: 0,
    lines: [{ name: "Papier", net: 10000, rate: 19 }],
    ...fields,
  };
  const lines = invoice.lines
    .map((line) => ({
      name: "Ware",
      category: "S",
      tax: scale(line.net, line.rate, 100),
      ...line,
    }));
  const [net, tax] = ["net", "tax"].map((key) => sumOf(lines, (line) => line[key]));
  return { ...invoice, lines, net, tax, gross: net + tax, payable: net + tax - invoice.prepaid };
}

const each = (rows, write) => rows.map(write).join("\n");

export function ubl(fields = {}) {
  const it = complete(fields);
  const root = it.typeCode === "381" ? "CreditNote" : "Invoice";
  const money = (name, cents) =>
    `<cbc:${name} currencyID="${it.currency}">${formatMoney(cents)}</cbc:${name}>`;
  const party = ({ name, vatId = "", country }) =>
    `<cac:Party><cac:PostalAddress><cac:Country>
      <cbc:IdentificationCode>${country}</cbc:IdentificationCode></cac:Country></cac:PostalAddress>
    <cac:PartyTaxScheme><cbc:CompanyID>${vatId}</cbc:CompanyID>
      <cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme></cac:PartyTaxScheme>
    <cac:PartyLegalEntity><cbc:RegistrationName>${name}</cbc:RegistrationName>
    </cac:PartyLegalEntity></cac:Party>`;
  const subtotals = each(
    it.lines,
    ({ net, tax, rate, category }) =>
      `<cac:TaxSubtotal>${money("TaxableAmount", net)}${money("TaxAmount", tax)}
    <cac:TaxCategory><cbc:ID>${category}</cbc:ID><cbc:Percent>${rate}</cbc:Percent>
    </cac:TaxCategory></cac:TaxSubtotal>`,
  );
  const lines = each(
    it.lines,
    ({ name }) =>
      `<cac:${root}Line><cac:Item><cbc:Name>${name}</cbc:Name></cac:Item></cac:${root}Line>`,
  );
  const space = "urn:oasis:names:specification:ubl:schema:xsd";
  return `<?xml version="1.0" encoding="UTF-8"?>
<${root} xmlns="${space}:${root}-2" xmlns:cac="${space}:CommonAggregateComponents-2"
  xmlns:cbc="${space}:CommonBasicComponents-2">
  <cbc:ID>${it.number}</cbc:ID><cbc:IssueDate>${it.date}</cbc:IssueDate>
  <cbc:DueDate>${it.dueDate}</cbc:DueDate>
  <cbc:${root}TypeCode>${it.typeCode}</cbc:${root}TypeCode>
  <cbc:DocumentCurrencyCode>${it.currency}</cbc:DocumentCurrencyCode>
  <cac:AccountingSupplierParty>${party(it.seller)}</cac:AccountingSupplierParty>
  <cac:AccountingCustomerParty>${party(it.buyer)}</cac:AccountingCustomerParty>
  <cac:PaymentMeans><cac:PayeeFinancialAccount><cbc:ID>${it.iban}</cbc:ID>
  </cac:PayeeFinancialAccount></cac:PaymentMeans>
  <cac:PaymentTerms><cbc:Note>${it.terms}</cbc:Note></cac:PaymentTerms>
  <cac:TaxTotal>${money("TaxAmount", it.tax)}${subtotals}</cac:TaxTotal>
  <cac:LegalMonetaryTotal>${money("TaxExclusiveAmount", it.net)}
  ${money("TaxInclusiveAmount", it.gross)}${money("PayableAmount", it.payable)}
  </cac:LegalMonetaryTotal>
  ${lines}
</${root}>`;
}

/** With `minimum`, the profile that has totals only. */
export function cii(fields = {}) {
  const it = complete(fields);
  const tag = (name, inner) => `<ram:${name}>${inner}</ram:${name}>`;
  const money = (name, cents) => tag(name, formatMoney(cents));
  const day = (name, value) =>
    tag(name, `<udt:DateTimeString format="102">${value.replaceAll("-", "")}</udt:DateTimeString>`);
  const party = ({ name, vatId = "", country }) =>
    tag("Name", name) + tag("PostalTradeAddress", tag("CountryID", country)) +
    tag("SpecifiedTaxRegistration", '<ram:ID schemeID="FC">99/999/99117</ram:ID>') +
    tag("SpecifiedTaxRegistration", `<ram:ID schemeID="VA">${vatId}</ram:ID>`);
  const lines = it.minimum ? [] : it.lines;
  const items = each(
    lines,
    ({ name }) =>
      tag("IncludedSupplyChainTradeLineItem", tag("SpecifiedTradeProduct", tag("Name", name))),
  );
  const taxes = each(
    lines,
    ({ net, tax, rate, category }) =>
      tag(
        "ApplicableTradeTax",
        money("CalculatedAmount", tax) + money("BasisAmount", net) +
          tag("CategoryCode", category) + tag("RateApplicablePercent", rate),
      ),
  );
  const space = "urn:un:unece:uncefact:data:standard";
  return `<?xml version="1.0" encoding="UTF-8"?>
<rsm:CrossIndustryInvoice xmlns:rsm="${space}:CrossIndustryInvoice:100"
  xmlns:ram="${space}:ReusableAggregateBusinessInformationEntity:100"
  xmlns:udt="${space}:UnqualifiedDataType:100">
  <rsm:ExchangedDocument>${tag("ID", it.number)}${tag("TypeCode", it.typeCode)}
  ${day("IssueDateTime", it.date)}</rsm:ExchangedDocument>
  <rsm:SupplyChainTradeTransaction>${items}
  <ram:ApplicableHeaderTradeAgreement>${tag("SellerTradeParty", party(it.seller))}
  ${tag("BuyerTradeParty", party(it.buyer))}</ram:ApplicableHeaderTradeAgreement>
  <ram:ApplicableHeaderTradeSettlement>${tag("InvoiceCurrencyCode", it.currency)}
  <ram:SpecifiedTradeSettlementPaymentMeans>
  ${tag("PayeePartyCreditorFinancialAccount", tag("IBANID", it.iban))}
  </ram:SpecifiedTradeSettlementPaymentMeans>${taxes}
  <ram:SpecifiedTradePaymentTerms>${tag("Description", it.terms)}
  ${day("DueDateDateTime", it.dueDate)}</ram:SpecifiedTradePaymentTerms>
  <ram:SpecifiedTradeSettlementHeaderMonetarySummation>${money("TaxBasisTotalAmount", it.net)}
  <ram:TaxTotalAmount currencyID="XXX">1.00</ram:TaxTotalAmount>
  <ram:TaxTotalAmount currencyID="${it.currency}">${formatMoney(it.tax)}</ram:TaxTotalAmount>
  ${money("GrandTotalAmount", it.gross)}${money("DuePayableAmount", it.payable)}
  </ram:SpecifiedTradeSettlementHeaderMonetarySummation>
  </ram:ApplicableHeaderTradeSettlement></rsm:SupplyChainTradeTransaction>
</rsm:CrossIndustryInvoice>`;
}

export function zugferd1(fields = {}) {
  return cii(fields).replaceAll("CrossIndustryInvoice", "CrossIndustryDocument")
    .replaceAll("ExchangedDocument", "HeaderExchangedDocument")
    .replaceAll("SupplyChainTradeTransaction", "SpecifiedSupplyChainTradeTransaction")
    .replaceAll("ApplicableHeaderTrade", "ApplicableSupplyChainTrade")
    .replaceAll("HeaderMonetary", "Monetary").replaceAll("RateApplicable", "Applicable");
}

const latin1 = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

function stream(bytes, keys = "") {
  const packed = zlibSync(bytes, { level: 1 });
  const data = Array.from(packed, (byte) => String.fromCharCode(byte)).join("");
  return `<<${keys}/Length ${packed.length}/Filter/FlateDecode>>\nstream\n${data}\nendstream`;
}

/** One page of `text`. `files` maps the names of embedded files to their text or bytes. */
export function pdf({ text = "", files = {}, encrypted = false, content = undefined }) {
  const shown = each(text.split("\n"), (line) => `(${line.replace(/[\\()]/g, "\\$&")}) '`);
  const embedded = Object.entries(files);
  const names = each(
    embedded,
    ([name], index) => `(${name}) <</Type/Filespec/F(${name})/EF<</F ${5 + index} 0 R>>>>`,
  );
  const objects = [
    `<</Type/Catalog/Pages 2 0 R/Names<</EmbeddedFiles<</Names[${names}]>>>>>>`,
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F1" +
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>>>",
    stream(content ?? latin1(`BT /F1 4 Tf 5 TL 20 830 Td\n${shown}\nET`)),
    ...embedded.map(([, data]) =>
      stream(typeof data === "string" ? new TextEncoder().encode(data) : data, "/Type/EmbeddedFile")
    ),
  ];
  let body = "%PDF-1.7\n";
  let xref = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    xref += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = `<${"ab".repeat(32)}>`;
  const lock = `/ID[${key}${key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`;
  const trailer = `<</Size ${objects.length + 1}/Root 1 0 R${encrypted ? lock : ""}>>`;
  return latin1(`${body}${xref}trailer\n${trailer}\nstartxref\n${body.length}\n%%EOF\n`);
}

export const facturX = (fields = {}) =>
  pdf({ text: "Rechnung", files: { "factur-x.xml": cii(fields) } });

/** One white pixel. `mark` follows the image and makes the file another. */
export function photo(mark = "") {
  const pixel =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==";
  return latin1(atob(pixel) + mark);
}
