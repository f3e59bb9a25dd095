/** What a bookkeeper would object to in a finished draft, or would want to hear about. */
import { type Day, daysBetween, germanDay } from "../../core/day.ts";
import { formatMoney } from "../../core/money.ts";
import type { Warning } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import type { CompanyRecord } from "../../sevdesk/wire/reference.ts";
import { isInEu } from "../tax/eu.ts";
import { isIntraEu } from "../tax/rules.ts";
import type { Customer } from "./customer.ts";
import { totalsOf } from "./totals.ts";

const MAX_TOTAL = 999_999_999_99;
const FAR_DAYS = 180;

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

/** A date this far from today is more likely a slip in the year than meant. */
export function dateWarnings({ date, type }: Draft, today: Day): Warning[] {
  if (type === "template" || Math.abs(daysBetween(today, date)) <= FAR_DAYS) return [];
  return [{
    en: `Its date, ${date}, is far from today.`,
    advice: "Check the year. An earlier supply goes in servicePeriod.",
    de: `Das Datum ${germanDay(date)} liegt weit vom heutigen Tag entfernt.`,
  }];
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
    tax.name === "export" && isInEu(customer.country.code) && {
      en: "It is a tax-free export, but the customer's address is in the EU.",
      advice: "Unless the goods leave the EU, pass another taxRule.",
      de: "Steuerfreie Ausfuhr, obwohl die Anschrift des Kunden in der EU liegt.",
    },
    tax.name === "non_eu_service" && isInEu(customer.country.code) && {
      en: "It is marked as not taxable in Germany, but the customer's address is in the EU.",
      advice: "A service to a business in another EU state is eu_service, which enters the ZM.",
      de: "Als nicht im Inland steuerbar gekennzeichnet, obwohl der Kunde in der EU sitzt.",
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
