/** The rate at which a voucher in another currency enters the books. */
import { UserError } from "../../core/errors.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import { rateOf, storedRate } from "../documents/rates.ts";
import { isInstalment } from "../matching/amounts.ts";
import { leftOn } from "../open_items/amount.ts";
import type { Facts, Material } from "./facts.ts";

/** The euros that a unit has been worth since 2015, with room for a card's fees. */
const USUAL: Readonly<Record<string, readonly [low: number, high: number]>> = {
  USD: [0.75, 1.1],
  GBP: [1, 1.5],
  CHF: [0.8, 1.25],
  CAD: [0.55, 0.8],
  AUD: [0.5, 0.8],
};

/** No currency is worth more; the Kuwaiti dinar, at about 3 EUR, is the dearest. */
const DEAREST = 4;

/** How far a bank's rate may lie from the booked one. */
export const RATE_DRIFT = 0.05;

/** The usual currencies have stayed between half and twice a euro, so any other rate is a slip. */
function isPossible(currency: string, rate: number): boolean {
  return USUAL[currency] ? rate >= 0.5 && rate <= 2 : rate > 0 && rate <= DEAREST;
}

function isNear(rate: number, other: number): boolean {
  return Math.abs(rate / other - 1) <= RATE_DRIFT;
}

/** Banks quote units per euro, so a rate that is copied from a statement is upside down. */
function isInverted(named: number, paid: number): boolean {
  return isNear(paid, 1 / named) && !isNear(paid, named);
}

/** A rate taken from a part payment would shrink the bill to it, and one from a larger line swell it. */
function rateAsPaid(
  { source }: Material,
  { currency, total }: Facts,
  paid: Cents,
  kept: number | undefined,
): number {
  const rate = rateOf(paid, total);
  const [low, high] = USUAL[currency] ?? [0, DEAREST];
  const fits = kept ? isNear(rate, kept) : rate >= low && rate <= high;
  if (fits && !isInstalment(source?.line)) return rate;
  throw new UserError(
    `${formatMoney(Math.abs(paid))} EUR may not be the price of ${
      formatMoney(total)
    } ${currency}: ` +
      `that is ${rate} EUR per ${currency}. For a part payment, or a line that pays other bills ` +
      `too, pass the bill's own exchangeRate${kept ? `, now ${kept}` : ""}. If it is the price, ` +
      `pass exchangeRate ${rate}.`,
  );
}

/**
 * EUR per unit: as named, as the voucher has it, or as paid. Taking the rate from the payment
 * leaves no difference to book. Without any, sevDesk takes its rate of the voucher's day.
 */
export function exchangeRateOf(material: Material, facts: Facts): number | undefined {
  const { currency, total } = facts;
  const { wish, existing, source } = material;
  if (currency === "EUR") {
    if (wish.exchangeRate === undefined || wish.exchangeRate === 1) return undefined;
    throw new UserError("It is in EUR. Pass currency with exchangeRate, or neither.");
  }
  const kept = existing?.currency === currency ? storedRate(existing) : undefined;
  const paid = wish.paidAmount ?? (source?.line && leftOn(source.line, source.log));
  const whole = paid && wish.difference === undefined && (existing?.status ?? "draft") === "draft";
  const rate = wish.exchangeRate ?? (whole ? rateAsPaid(material, facts, paid, kept) : kept);
  if (rate === undefined && source) {
    const wanted = paid ? "exchangeRate" : "exchangeRate or paidAmount";
    throw new UserError(`Pass ${wanted}: its ${currency} total has no EUR value yet.`);
  }
  if (wish.exchangeRate && paid && isInverted(wish.exchangeRate, rateOf(paid, total))) {
    throw new UserError(
      `By what was paid, ${wish.exchangeRate} is ${currency} per EUR, and exchangeRate is EUR ` +
        `per ${currency}. Leave it out to take the rate from the payment.`,
    );
  }
  if (rate !== undefined && !isPossible(currency, rate)) {
    throw new UserError(
      `${formatMoney(total)} ${currency} would be booked at ${rate} EUR per ${currency}. ` +
        "Check exchangeRate, or pass as paidAmount what was paid for it in EUR.",
    );
  }
  return rate;
}
