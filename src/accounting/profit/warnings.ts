/** What a profit leaves out or assumes. Each gives `false` where it has nothing to say. */
import { formatMoney, sumOf } from "../../core/money.ts";
import type { TaxProfile } from "../../core/settings.ts";
import type { Payment, Transaction } from "../../sevdesk/wire/banking.ts";
import { someNumbers } from "../ledger/caveats.ts";
import type { Flow } from "./flows.ts";
import { isAboveLowValue } from "./lines.ts";
import { isVatPrepayment, yearEndedNear } from "./year_end.ts";

/** The name ends in a legal form that must draw up a balance sheet. */
const CORPORATE_NAME = /\b(g?GmbH|mbH|UG|AG|SE|eG|KG|OHG)\b/;

export function legalFormWarning({ legalForm }: TaxProfile, name: string | null): string | false {
  const consequence =
    "must draw up a balance sheet and cannot file an EÜR: read this as cash flow.";
  if (legalForm) return legalForm === "corporation" && `A corporation (GmbH, UG) ${consequence}`;
  const form = CORPORATE_NAME.exec(name ?? "")?.[0];
  return form
    ? `By its name the company is a ${form}, which ${consequence}`
    : "SEVDESK_LEGAL_FORM is not set. A GmbH or UG cannot file an EÜR.";
}

export function undocumentedWarning(lines: readonly Transaction[]): string | false {
  const total = (sign: number): string =>
    formatMoney(sumOf(lines, ({ amount }) => Math.max(0, sign * amount)));
  return lines.length > 0 &&
    `Not counted: ${lines.length} bank line(s) without a document (${total(1)} in, ${total(-1)} ` +
      "out), unbooked or booked by a rule. Wages and rent are often among them.";
}

export function strayWarning(payments: readonly Payment[]): string | false {
  return payments.length > 0 &&
    `Not counted: ${formatMoney(sumOf(payments, (row) => row.amount))} booked on reminders or on ` +
      "no booked document.";
}

export function extensionWarning(flows: readonly Flow[], tax: TaxProfile): string | false {
  if (!flows.some((flow) => isVatPrepayment(flow) && yearEndedNear(flow.day))) return false;
  if (tax.deadlineExtension === undefined) {
    return "SEVDESK_VAT_EXTENSION is not set. With a Dauerfristverlängerung, the VAT prepayment " +
      "for December or the fourth quarter stays in the year of its payment.";
  }
  return tax.deadlineExtension && !tax.filingPeriod &&
    "SEVDESK_VAT_PERIOD is not set. November's VAT, paid by 10 January, belongs to the old year.";
}

export function limitWarnings(flows: readonly Flow[]): (string | false)[] {
  const dear = flows.filter((flow) =>
    flow.account?.role === "low_value_asset" && isAboveLowValue(flow)
  )
    .map((flow) => flow.settlement.document);
  return [
    dear.length > 0 &&
    `${someNumbers([...new Set(dear)])}: booked as low-value assets and counted at once, which ` +
      "holds only if each item is within the limit.",
    flows.some(({ account }) => account?.role === "gifts") &&
    "Gifts count in full; above the yearly limit per person, none of them is deductible.",
  ];
}
