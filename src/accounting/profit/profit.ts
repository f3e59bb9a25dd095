/** The profit of a period by payments: the EÜR of § 4 (3) EStG. */
import { addDays, type Day } from "../../core/day.ts";
import { type Cents, formatMoney, sumOf } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { TaxProfile } from "../../core/settings.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import { readTransactions } from "../banking.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import { readHistory } from "../history.ts";
import { type Flow, readFlows } from "./flows.ts";
import { type Line, type Section, sumLines } from "./lines.ts";
import { readSmallBusinessCheck, type SmallBusinessCheck } from "./small_business.ts";
import { countedDay, isVatPrepayment, recurrenceTest } from "./year_end.ts";

export interface Profit {
  lines: Line[];
  income: Cents;
  expenses: Cents;
  /** What the 10-day rule moved into the period or out of it, with its effect on the profit. */
  moved: { number: string | null; paidOn?: Day; effect: Cents }[];
  smallBusiness?: SmallBusinessCheck;
  /** What the books cannot show, and an adviser must add. */
  toAdd: string[];
  warnings: string[];
}

const TO_ADD = [
  "depreciation of assets, and the book value of any that were sold",
  "private use of car, phone and goods",
  "home office, mileage and meal allowances",
  "costs that were paid privately",
];

/** The name ends in a legal form that must draw up a balance sheet. */
const CORPORATE_NAME = /\b(g?GmbH|mbH|UG|AG|SE|eG|KG|OHG)\b/;

function legalFormWarning({ legalForm }: TaxProfile, name: string | null): string | false {
  const consequence =
    "must draw up a balance sheet and cannot file an EÜR: read this as cash flow.";
  if (legalForm) return legalForm === "corporation" && `A corporation (GmbH, UG) ${consequence}`;
  const form = CORPORATE_NAME.exec(name ?? "")?.[0];
  return form
    ? `By its name the company is a ${form}, which ${consequence}`
    : "SEVDESK_LEGAL_FORM is not set. A GmbH or UG cannot file an EÜR.";
}

function undocumentedWarning(lines: readonly Transaction[]): string | false {
  const total = (sign: number): string =>
    formatMoney(sumOf(lines, ({ amount }) => Math.max(0, sign * amount)));
  return lines.length > 0 &&
    `Not counted: ${lines.length} bank line(s) without a document (${total(1)} in, ${total(-1)} ` +
      "out), unbooked or booked by a rule. Wages and rent are often among them.";
}

function totalOf(lines: readonly Line[], section: Section): Cents {
  return sumOf(lines, (line) => line.section === section ? line.amount : 0);
}

function movement({ flow, into }: { flow: Flow; into: boolean }): Profit["moved"][number] {
  const lines = sumLines([flow]);
  const effect = totalOf(lines, "income") - totalOf(lines, "expenses");
  return {
    number: flow.settlement.document.number,
    paidOn: flow.day,
    effect: into ? effect : -effect,
  };
}

export async function readProfit(books: Books, period: Period): Promise<Profit> {
  const { tax } = books;
  const reach = { from: addDays(period.from, -10), to: addDays(period.to, 10) };
  const [{ settlements, strays }, company, undocumented] = await Promise.all([
    readHistory(books, reach),
    readCompany(books),
    readTransactions(books, { period, statuses: ["open", "auto_booked"] }),
  ]);
  const year = Number(period.to.slice(0, 4));
  const [near, smallBusiness] = await Promise.all([
    readFlows(books, settlements, reach),
    company.smallBusiness ? readSmallBusinessCheck(books, year) : undefined,
  ]);
  const isRecurring = recurrenceTest(settlements);
  const judged = near.map((flow) => ({
    flow,
    into: inPeriod(countedDay(flow, isRecurring, tax), period),
  }));
  const flows = judged.filter(({ into }) => into).map(({ flow }) => flow);
  const moved = judged.filter(({ flow, into }) => into !== inPeriod(flow.day, period));
  const lines = sumLines(flows);
  const lost = strays.filter(({ payment }) => inPeriod(payment.date, period));
  const warnings = [
    legalFormWarning(tax, company.name),
    undocumentedWarning(undocumented),
    lost.length > 0 &&
    `Not counted: ${formatMoney(sumOf(lost, ({ payment }) => payment.amount))} booked on ` +
      "reminders or on no booked document.",
    tax.deadlineExtension === undefined && moved.some(({ flow }) => isVatPrepayment(flow)) &&
    "SEVDESK_VAT_EXTENSION is not set. With a Dauerfristverlängerung, the VAT prepayment for " +
      "December or the fourth quarter stays in the year of its payment.",
    flows.some(({ account }) => account?.role === "gifts") &&
    "Gifts count in full; above the yearly limit per person, none of them is deductible.",
    company.smallBusiness && !smallBusiness && `The § 19 limits of ${year} are not checked.`,
  ].filter((warning) => typeof warning === "string");
  const [income, expenses] = [totalOf(lines, "income"), totalOf(lines, "expenses")];
  return {
    lines,
    income,
    expenses,
    moved: moved.map(movement),
    smallBusiness,
    toAdd: TO_ADD,
    warnings,
  };
}
