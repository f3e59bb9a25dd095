/** The rate at which a voucher in another currency enters the books. */
import { UserError } from "../../core/errors.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import { ownGross } from "../../sevdesk/wire/document.ts";
import { leftOn } from "../open_items/amount.ts";
import type { Facts, Material } from "./facts.ts";

/** These have stayed between half and twice a euro, so any other rate is a slip. */
const NEAR_EURO = ["USD", "GBP", "CHF", "CAD", "AUD"];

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
  if (rate === 0 || (rate && NEAR_EURO.includes(currency) && (rate < 0.5 || rate > 2))) {
    throw new UserError(
      `${formatMoney(total)} ${currency} would be booked at ${rate} EUR per ${currency}. ` +
        "Check exchangeRate, or pass as paidAmount what was paid for it in EUR.",
    );
  }
  return rate;
}
