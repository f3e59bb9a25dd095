/** The profit of a period by payments: the EÜR of § 4 (3) EStG. */
import { byKey } from "../../core/collections.ts";
import { addDays, type Day } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import { readTransactions } from "../banking/read.ts";
import { readGuidance } from "../booking_accounts/read.ts";
import { type Books, early } from "../books.ts";
import { readCompany } from "../company.ts";
import { expectPositions, readHistory } from "../ledger/history.ts";
import { type Flow, readFlows } from "./flows.ts";
import { type Line, type Section, sumLines } from "./lines.ts";
import { readSmallBusinessCheck, type SmallBusinessCheck } from "./small_business.ts";
import {
  extensionWarning,
  legalFormWarning,
  limitWarnings,
  strayWarning,
  undocumentedWarning,
} from "./warnings.ts";
import { countedDay, recurrenceTest } from "./year_end.ts";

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
  early(readGuidance(books));
  const [{ settlements, strays }, company, undocumented] = await Promise.all([
    readHistory(books, reach),
    readCompany(books),
    readTransactions(books, { period, statuses: ["open", "auto_booked"] }),
    expectPositions(books, reach),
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
  const warnings = [
    legalFormWarning(tax, company.name),
    undocumentedWarning(undocumented),
    strayWarning(strays.map(({ payment }) => payment).filter(({ date }) => inPeriod(date, period))),
    extensionWarning(near, tax),
    ...limitWarnings(flows),
    company.smallBusiness && !smallBusiness && `The § 19 limits of ${year} are not checked.`,
  ].filter((warning) => typeof warning === "string");
  const [income, expenses] = [totalOf(lines, "income"), totalOf(lines, "expenses")];
  return {
    lines,
    income,
    expenses,
    moved: moved.map(movement).sort(byKey(({ paidOn, number }) => `${paidOn} ${number}`)),
    smallBusiness,
    toAdd: TO_ADD,
    warnings,
  };
}
