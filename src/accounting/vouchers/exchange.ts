/** The rate at which a voucher in another currency enters the books. */
import { UserError } from "../../core/errors.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import { ownGross } from "../../sevdesk/wire/document.ts";
import { leftOn } from "../open_items/amount.ts";
import type { Facts, Material } from "./facts.ts";

/** These have stayed between half and twice a euro, so any other rate is a slip. */
const NEAR_EURO = ["USD", "GBP", "CHF", "CAD", "AUD"];

/** No currency is worth more; the Kuwaiti dinar, at about 3 EUR, is the dearest. */
const DEAREST = 4;

/** How far a bank's rate may lie from the booked one. */
export const RATE_DRIFT = 0.05;

function isPossible(currency: string, rate: number): boolean {
  return NEAR_EURO.includes(currency) ? rate >= 0.5 && rate <= 2 : rate > 0 && rate <= DEAREST;
}

/** Banks quote units per euro, so a rate that is copied from a statement is upside down. */
function isInverted(named: number, paid: number): boolean {
  const fits = (rate: number): boolean => Math.abs(paid / rate - 1) <= RATE_DRIFT;
  return fits(1 / named) && !fits(named);
}

/** Eight decimals reproduce any usual amount to the cent. */
export function rateOf(euros: Cents, foreign: Cents): number {
  return Number(Math.abs(euros / foreign).toFixed(8));
}

/**
 * EUR per unit: as named, as the voucher has it, or as paid. Taking the rate from the payment
 * leaves no difference to book. Without any, sevDesk takes its rate of the voucher's day.
 */
export function exchangeRateOf(material: Material, { currency, total }: Facts): number | undefined {
  const { wish, existing, source } = material;
  if (currency === "EUR") {
    if (wish.exchangeRate === undefined || wish.exchangeRate === 1) return undefined;
    throw new UserError("It is in EUR. Pass currency with exchangeRate, or neither.");
  }
  const kept = existing?.currency === currency && ownGross(existing) !== 0
    ? rateOf(existing.gross, ownGross(existing))
    : undefined;
  const paid = wish.paidAmount ?? (source?.line && leftOn(source.line, source.log));
  const whole = paid && wish.difference === undefined && (existing?.status ?? "draft") === "draft";
  const rate = wish.exchangeRate ?? (whole ? rateOf(paid, total) : kept);
  if (rate === undefined && source) {
    throw new UserError(
      `Pass exchangeRate or paidAmount: its ${currency} total has no EUR value yet.`,
    );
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
