/** Debits that come every month or quarter, such as wages and rent, read off the bank lines. */
import { addDays, addMonths, type Day, daysBetween } from "../../core/day.ts";
import { median } from "../../core/collections.ts";
import { plainCode } from "../../core/text.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import { nameKey, nameWords } from "../matching/parties.ts";
import { findSeries, isSimilar } from "../rhythm.ts";
import type { Flow } from "./flow.ts";

type Debit = Transaction & { date: Day };

/** A debit that is this late, while other lines have come in, has stopped. */
const LATE_DAYS = 10;
const SAME_PAYMENT_DAYS = 15;

function payeeOf({ name, iban, purpose }: Transaction): string {
  // Bank charges and collective wage transfers often name nobody.
  return nameKey(name) || plainCode(iban) || nameKey((purpose ?? "").replace(/\d/g, ""));
}

function project(
  series: readonly Debit[],
  months: number,
  newest: Day,
  today: Day,
  until: Day,
): Flow[] {
  const last = series.at(-1);
  if (!last || addDays(addMonths(last.date, months), LATE_DAYS) < newest) return [];
  const amount = median(series.slice(-3).map((line) => line.amount)) ?? last.amount;
  const flows: Flow[] = [];
  for (let step = months; addMonths(last.date, step) <= until; step += months) {
    const date = addMonths(last.date, step);
    if (addDays(date, LATE_DAYS) < today) continue;
    flows.push({
      source: "bank_debits",
      date: date < today ? today : date,
      amount,
      name: last.name ?? last.purpose,
      transactionId: last.id,
      note: `${months === 1 ? "monthly" : "quarterly"}, last ${last.date}`,
    });
  }
  return flows;
}

/** `lines` are the recent ones of every status: a debit recurs whether or not it was booked. */
export function recurringDebits(lines: readonly Transaction[], today: Day, until: Day): Flow[] {
  const dated = lines.filter((line): line is Debit => line.date !== null);
  const newest = dated.reduce((day, line) => line.date > day ? line.date : day, "");
  const debits = dated.filter((line) => line.amount < 0 && payeeOf(line));
  return [...Map.groupBy(debits, payeeOf).values()].flatMap((theirs) => {
    const monthly = findSeries(theirs, 1);
    const regular = new Set(monthly.flat());
    const quarterly = findSeries(theirs.filter((line) => !regular.has(line)), 3);
    return [
      ...monthly.flatMap((series) => project(series, 1, newest, today, until)),
      ...quarterly.flatMap((series) => project(series, 3, newest, today, until)),
    ];
  });
}

function isSamePayment(debit: Flow, bill: Flow): boolean {
  if (!isSimilar(bill.amount, debit.amount)) return false;
  if (Math.abs(daysBetween(debit.date, bill.date)) > SAME_PAYMENT_DAYS) return false;
  const [first] = nameWords(bill.name);
  return debit.amount === bill.amount || nameWords(debit.name).includes(first ?? "");
}

/** Leaves out each debit that an open document or a template already stands for. */
export function withoutDocuments(debits: readonly Flow[], documented: readonly Flow[]): Flow[] {
  const bills = new Set(documented.filter(({ amount }) => amount < 0));
  return debits.filter((debit) => {
    const bill = bills.values().find((candidate) => isSamePayment(debit, candidate));
    return !bill || !bills.delete(bill);
  });
}
