/** What a bookkeeper would object to in a finished draft, or would want to hear about. */
import { formatMoney } from "../../core/money.ts";
import type { Warning } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import type { CompanyRecord } from "../../sevdesk/wire/reference.ts";
import { isIntraEu } from "../tax/rules.ts";
import type { Customer } from "./customer.ts";
import { totalsOf } from "./totals.ts";

const MAX_TOTAL = 999_999_999_99;

export function problemsOf(draft: Draft): string[] {
  const { gross } = totalsOf(draft);
  return [
    gross < 0 &&
    `Its total is ${formatMoney(gross)}, and sevDesk finalizes nothing negative. Lower the ` +
      "discount or, to refund money, use sevdesk_credit_note_create with positive prices.",
    gross > MAX_TOTAL && `Its total exceeds ${formatMoney(MAX_TOTAL)}; check the positions.`,
    draft.kind !== "order" && draft.lines.some((line) => line.optional) &&
    "Only an order can have optional positions.",
  ].filter((problem) => problem !== false);
}

export function warningsOf(draft: Draft, customer: Customer, company: CompanyRecord): Warning[] {
  const { address, lines, tax, skonto } = draft;
  const addressed = address.street && address.city || /\n/.test(address.text ?? "");
  const foot = htmlToText(draft.footText ?? "");
  return [
    !addressed && {
      en: "The recipient has no address, which an invoice above 250 EUR must show.",
      de: "Die Anschrift des Empfängers fehlt; über 250 EUR muss sie auf einer Rechnung stehen.",
    },
    tax.name === "standard" && lines.some((line) => line.taxRate === 0 && line.price !== 0) && {
      en: "A position has 0 % VAT in a taxable sale.",
      advice: "An exempt one needs its own taxRule.",
      de: "Eine Position hat 0 % USt, obwohl der Umsatz steuerpflichtig ist.",
    },
    tax.name === "standard" && !customer.isBusiness && customer.country.code !== "DE" && {
      en: "German VAT is charged to a consumer abroad. Above 10,000 EUR a year of goods and " +
        "electronic services to EU consumers, One Stop Shop applies.",
      advice: "Then pass a taxRule oss_….",
      de: "Einem Verbraucher im Ausland wird deutsche USt berechnet. Über 10.000 EUR im Jahr an " +
        "Waren und elektronischen Leistungen für EU-Verbraucher gilt das OSS-Verfahren.",
    },
    tax.name === "eu_goods" && lines.some((line) => line.taxRate > 0) && {
      en: "A position shows VAT, though a supply to an EU business is exempt.",
      de:
        "Eine Position weist USt aus, obwohl die innergemeinschaftliche Lieferung steuerfrei ist.",
    },
    isIntraEu(tax.name) && !company.vatNumber && {
      en: "The company's own VAT ID must be on the document; enter it in sevDesk's settings.",
      de: "Die eigene USt-IdNr. muss auf dem Beleg stehen; bitte in sevDesk eintragen.",
    },
    skonto !== null && !/skonto|discount/i.test(foot) && {
      en: "Skonto must be stated on the invoice, and its foot text does not mention it.",
      de: "Skonto muss auf der Rechnung stehen; der Fußtext nennt es nicht.",
    },
  ].filter((warning) => warning !== false);
}
