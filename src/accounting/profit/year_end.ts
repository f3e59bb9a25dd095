/** The 10-day rule of § 11 EStG: recurring items paid around New Year count in their own year. */
import type { Day } from "../../core/day.ts";
import type { TaxProfile } from "../../core/settings.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Posted } from "../ledger/posting.ts";
import type { Settlement } from "../ledger/settlements.ts";
import { findSeries } from "../rhythm.ts";
import type { Flow } from "./flows.ts";

/** The year whose end lies within ten days of `day`, if one does. */
export function yearEndedNear(day: Day): number | undefined {
  const [year, date] = [Number(day.slice(0, 4)), day.slice(5)];
  return date >= "12-22" ? year : date <= "01-10" ? year - 1 : undefined;
}

function partyOf({ side, contactId, contactName }: Document): string {
  return `${side} ${contactId ?? contactName}`;
}

/** Whether a document came from a template, or is one of a party's monthly or quarterly series. */
export function recurrenceTest(settlements: readonly Settlement[]): (document: Posted) => boolean {
  const byParty = Map.groupBy(settlements, ({ document }) => partyOf(document));
  const series = new Map<string, Set<Document>>();
  const seriesOf = (party: string): Set<Document> => {
    const rows = (byParty.get(party) ?? [])
      .map(({ document }) => ({ document, date: document.date, amount: document.gross }));
    const found = [1, 3].flatMap((months) => findSeries(rows, months).flat());
    return new Set(found.map((row) => row.document));
  };
  return (document) => {
    const { kind, type, origin } = document;
    // Only a template gives rise to a document of its own kind, apart from cancellations.
    const model = kind === "voucher" ? "Voucher" : "Invoice";
    if (kind === "credit_note" || type === "cancellation") return false;
    return origin?.objectName === model && type !== "final" ||
      series.getOrInsertComputed(partyOf(document), seriesOf).has(document);
  };
}

export function isVatPrepayment({ rule, account }: Flow): boolean {
  return account?.role === "vat_prepayment" ||
    (rule?.name === "vat_payment" && account?.role !== "vat_payment");
}

/** The last month that a prepayment is for. A delivery date that is just the default tells none. */
function monthCovered({ date, deliveryDate, deliveryUntil }: Posted): string | undefined {
  return (deliveryUntil ?? (deliveryDate === date ? null : deliveryDate))?.slice(0, 7);
}

/**
 * Whether a prepayment made by 10 January of `year` + 1 fell due then. That is the one for December
 * or the fourth quarter and, under a Dauerfristverlängerung, the one for November instead.
 */
function fellDue(document: Posted, year: number, tax: TaxProfile): boolean {
  if (document.date < `${year}-12-01`) return false;
  const month = monthCovered(document);
  if (!tax.deadlineExtension) return !month || month >= `${year}-12`;
  return month ? month === `${year}-11` : tax.filingPeriod === "monthly";
}

/** The day on which a payment counts: its own, or the nearest one in the year it belongs to. */
export function countedDay(
  flow: Flow,
  isRecurring: (document: Posted) => boolean,
  tax: TaxProfile,
): Day {
  const { day, settlement: { document } } = flow;
  const ended = yearEndedNear(day);
  if (ended === undefined) return day;
  const [lastDay, firstDay] = [`${ended}-12-31`, `${ended + 1}-01-01`];
  if (isVatPrepayment(flow)) {
    return day >= firstDay && fellDue(document, ended, tax) ? lastDay : day;
  }
  const from = document.deliveryDate ?? document.date;
  const to = document.deliveryUntil ?? from;
  const belongs = day >= firstDay
    ? to <= lastDay && from >= `${ended}-01-01`
    : from >= firstDay && to <= `${ended + 1}-12-31`;
  if (!belongs || yearEndedNear(document.dueDate ?? document.date) !== ended) return day;
  if (!isRecurring(document)) return day;
  return day >= firstDay ? lastDay : firstDay;
}
