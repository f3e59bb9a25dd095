/** In which period a document counts for VAT. */
import type { Day } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { supplyDay } from "../ledger/posting.ts";
import { receiptsOf, type Settlement } from "../ledger/settlements.ts";
import { isIntraEu } from "../tax/rules.ts";
import { shortfallOf, skontoCredited, skontoOf } from "./shortfall.ts";

export type Basis = "accrual" | "cash";

/** A part of a document's gross sum that counts on one day. */
export interface Share {
  day: Day;
  amount: Cents;
  /** The part of the gross sum that has counted already. */
  before: Cents;
  note?: "Skonto" | "advance" | "fee";
}

/** What is known of a document's treatment before its positions are. */
export interface Treatment {
  /** The name of its tax rule, if it has one. */
  rule?: string;
  /** A service from another member state, § 13b (1) UStG. */
  isEuService: boolean;
}

const later = (a: Day, b: Day): Day => a > b ? a : b;
const earlier = (a: Day, b: Day): Day => a < b ? a : b;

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

function isSelfAssessed(rule = ""): boolean {
  return rule === "eu_acquisition" || rule.startsWith("reverse_charge");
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
  // Input VAT needs both the invoice and the supply.
  return isSelfAssessed(rule) ? invoicedDay(document) : later(document.date, supplyDay(document));
}

/** Whether the tax follows the money. Purchases and sales to EU businesses never do. */
export function followsPayments(
  { document, origin }: Settlement,
  { rule }: Treatment,
  basis: Basis,
): boolean {
  if (document.side === "expense" || isIntraEu(rule)) return false;
  const { type } = document.type === "cancellation" && origin ? origin : document;
  return basis === "cash" || type === "advance";
}

/** The money that arrived. What a bank kept as its fee was paid by the customer all the same. */
function cashShares(settlement: Settlement): Share[] {
  const receipts = receiptsOf(settlement);
  const { settledOn } = settlement;
  const shortfall = shortfallOf(settlement);
  if (!settledOn || shortfall?.cause !== "fee") return receipts;
  const before = sumOf(receipts, (receipt) => receipt.amount);
  return [...receipts, { day: settledOn, amount: shortfall.amount, before, note: "fee" }];
}

/**
 * Money that moves before the stated supply ends is an advance, whatever the document is called
 * (§ 13 (1) no. 1a, § 15 (1) no. 1 UStG). So is its refund.
 */
function advancesOf(settlement: Settlement, { rule }: Treatment): Share[] {
  const { document, origin } = settlement;
  const isPurchase = document.side === "expense";
  const supplied = isCorrection(document) ? origin?.kind === "invoice" && origin : document;
  if (!supplied || !(supplied.deliveryUntil ?? supplied.deliveryDate)) return [];
  const end = supplyDay(supplied);
  if (isPurchase ? isSelfAssessed(rule) || end <= document.date : isIntraEu(rule)) return [];
  return cashShares(settlement).filter(({ day }) => day < end).map((share) => (
    { ...share, day: isPurchase ? later(share.day, document.date) : share.day, note: "advance" }
  ));
}

export function sharesOf(settlement: Settlement, treatment: Treatment, basis: Basis): Share[] {
  if (followsPayments(settlement, treatment, basis)) return cashShares(settlement);
  const { document: { gross }, settledOn } = settlement;
  const advances = advancesOf(settlement, treatment);
  const before = sumOf(advances, (share) => share.amount);
  const rest = { day: accrualDay(settlement, treatment), amount: gross - before, before };
  const skonto = skontoOf(settlement);
  if (advances.length > 0 && rest.amount === skonto) return advances;
  const cuts = settledOn && skonto !== 0
    ? [{ day: settledOn, amount: skonto }]
    : skontoCredited(settlement);
  const corrections = cuts.map(({ day, amount }, index): Share => ({
    day: later(rest.day, day),
    amount: -amount,
    before: gross - sumOf(cuts.slice(0, index), (cut) => cut.amount),
    note: "Skonto",
  }));
  return [...advances, rest, ...corrections];
}

/** Whether any treatment could put some of a document into `period`. */
export function mayCount(settlement: Settlement, period: Period): boolean {
  const { document, origin, payments, settledOn } = settlement;
  const isInside = ({ day }: { day: Day }): boolean => inPeriod(day, period);
  const hasDay = (row: Document): boolean =>
    inPeriod(row.date, period) || inPeriod(supplyDay(row), period) ||
    inPeriod(invoicedDay(row), period);
  return hasDay(document) || (origin !== undefined && hasDay(origin)) ||
    inPeriod(settledOn ?? null, period) || payments.some(isInside) ||
    skontoCredited(settlement).some(isInside);
}
