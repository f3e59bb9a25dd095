/** In which period a document counts for VAT. */
import type { Day } from "../../core/day.ts";
import { type Cents, scale } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { receiptsOf, type Settlement } from "../settlements.ts";

export type Basis = "accrual" | "cash";

/** A part of a document's gross sum that counts on one day. */
export interface Share {
  day: Day;
  amount: Cents;
  isSkonto?: true;
}

/** What is known of a document's treatment before its positions are. */
export interface Treatment {
  /** The name of its tax rule, if it has one. */
  rule?: string;
  /** A service from another member state, § 13b (1) UStG. */
  isEuService: boolean;
}

/** A supplier who takes more off than this has not granted Skonto. */
const MAX_SKONTO_PERCENT = 5;
const ROUNDING_CENTS = 2;

const later = (a: Day, b: Day): Day => a > b ? a : b;
const earlier = (a: Day, b: Day): Day => a < b ? a : b;

export function supplyDay({ deliveryUntil, deliveryDate, date }: Document): Day {
  return deliveryUntil ?? deliveryDate ?? date ?? "";
}

/** The day of the invoice, and at the latest the end of the month after the supply. */
function invoicedDay(document: Document): Day {
  const [date, supply] = [document.date ?? "", supplyDay(document)];
  if (supply.slice(0, 7) >= date.slice(0, 7)) return date;
  const last = new Date(Date.UTC(Number(supply.slice(0, 4)), Number(supply.slice(5, 7)) + 1, 0));
  return earlier(date, last.toISOString().slice(0, 10));
}

function saleDay(document: Document, rule: string | undefined): Day {
  return rule === "eu_goods" ? invoicedDay(document) : supplyDay(document);
}

/** Input VAT needs the invoice, and either the supply or the payment. */
function deductionDay({ document, settledOn }: Settlement): Day {
  const supply = supplyDay(document);
  return later(document.date, earlier(supply, settledOn ?? supply));
}

function isCorrection({ kind, type, side, gross }: Document): boolean {
  return type === "cancellation" || (kind === "credit_note" && side === "revenue") ||
    (kind === "voucher" && gross < 0);
}

function accrualDay(settlement: Settlement, { rule, isEuService }: Treatment): Day {
  const { document, origin } = settlement;
  if (isCorrection(document)) {
    // Never backdated, and never ahead of the sale that it corrects.
    return origin?.kind === "invoice" ? later(document.date, saleDay(origin, rule)) : document.date;
  }
  if (document.side === "revenue") return saleDay(document, rule);
  if (isEuService) return supplyDay(document);
  const isSelfAssessed = rule === "eu_acquisition" || rule?.startsWith("reverse_charge");
  return isSelfAssessed ? invoicedDay(document) : deductionDay(settlement);
}

/**
 * sevDesk does not tell why a document was settled for less. A customer's deduction is Skonto if
 * it meets the invoice's terms, and may else be a fee; no bank takes a fee off what we pay.
 */
export function isSkonto({ document, shortfall, credited }: Settlement): boolean {
  const { skonto, gross, net, side, foreign } = document;
  if (shortfall <= 0 || shortfall === credited) return false;
  if (side === "expense") return !foreign && shortfall <= scale(gross, MAX_SKONTO_PERCENT, 100);
  return skonto !== null &&
    [gross, net].some((sum) =>
      Math.abs(shortfall - scale(sum, skonto.percent, 100)) <= ROUNDING_CENTS
    );
}

/** Whether the tax follows the money. Purchases and sales to EU businesses never do. */
export function followsPayments(
  { document, origin }: Settlement,
  { rule }: Treatment,
  basis: Basis,
): boolean {
  if (document.side === "expense" || rule === "eu_goods" || rule === "eu_service") return false;
  const { type } = document.type === "cancellation" && origin ? origin : document;
  return basis === "cash" || type === "advance";
}

export function sharesOf(settlement: Settlement, treatment: Treatment, basis: Basis): Share[] {
  if (followsPayments(settlement, treatment, basis)) return receiptsOf(settlement);
  const { document, settledOn, shortfall } = settlement;
  const day = accrualDay(settlement, treatment);
  const whole = { day, amount: document.gross };
  if (!settledOn || !isSkonto(settlement)) return [whole];
  return [whole, { day: later(day, settledOn), amount: -shortfall, isSkonto: true }];
}

/** Whether any treatment could put some of a document into `period`. */
export function mayCount(
  { document, origin, payments, settledOn }: Settlement,
  period: Period,
): boolean {
  const hasDay = (row: Document): boolean =>
    inPeriod(row.date, period) || inPeriod(supplyDay(row), period) ||
    inPeriod(invoicedDay(row), period);
  return hasDay(document) || (origin !== undefined && hasDay(origin)) ||
    inPeriod(settledOn ?? null, period) || payments.some(({ day }) => inPeriod(day, period));
}
