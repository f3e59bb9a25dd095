// @ts-types="@types/big.js"
import Big from "big.js";

/** An amount in hundredths of its currency. Always a safe integer, so sums are exact. */
export type Cents = number;

export interface Sums {
  net: Cents;
  tax: Cents;
  gross: Cents;
}

export const NO_SUMS: Readonly<Sums> = { net: 0, tax: 0, gross: 0 };

/** Rounds a decimal to cents, half away from zero. */
export function toCents(decimal: number): Cents {
  const size = Math.abs(decimal);
  if (size < 0.005) return 0;
  const whole = Math.round(decimal * 100);
  if (whole / 100 === decimal) return whole;
  // Moving the point in the decimal text is exact, where `1.005 * 100` is 100.49999….
  return Math.sign(decimal) * Math.round(Number(`${size}e2`));
}

/** The number that sevDesk takes for an amount. */
export function toDecimal(amount: Cents): number {
  return amount / 100;
}

/** `-1234.50`: the form of money in every result. */
export function formatMoney(amount: Cents): string {
  const digits = String(Math.abs(amount)).padStart(3, "0");
  return `${amount < 0 ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** Unit prices can have up to eight decimals, which must not be rounded away. */
export function formatPrice(price: number): string {
  return toCents(price) / 100 === price ? formatMoney(toCents(price)) : String(price);
}

/** Results name a currency only where it is not EUR. */
export function unlessEuro(currency: string | undefined): string | undefined {
  return currency === "EUR" ? undefined : currency;
}

export function formatSums(sums: Sums): { net: string; tax: string; gross: string } {
  return { net: formatMoney(sums.net), tax: formatMoney(sums.tax), gross: formatMoney(sums.gross) };
}

/** Decimals whose division stops at whole numbers, which is several times as fast. */
const Whole = Object.assign(Big(), { DP: 0, RM: Big.roundHalfUp });

/** `amount × factor ÷ divisor` in exact decimals, rounded once, half away from zero. */
export function scale(amount: number, factor: number, divisor = 1): Cents {
  const product = amount * factor;
  if (divisor > 0 && [amount, factor, divisor, 2 * product].every(Number.isSafeInteger)) {
    // Whole numbers need no decimal library, which is slow enough to show in a report.
    const rest = product % divisor;
    return (product - rest) / divisor + (2 * Math.abs(rest) >= divisor ? Math.sign(rest) : 0) + 0;
  }
  return new Whole(amount).times(factor).div(divisor).toNumber() + 0;
}

export function sumOf<T>(rows: Iterable<T>, amount: (row: T) => Cents): Cents {
  let total = 0;
  for (const row of rows) total += amount(row);
  return total;
}

export function addSums(a: Sums, b: Sums, sign: 1 | -1 = 1): Sums {
  return { net: a.net + sign * b.net, tax: a.tax + sign * b.tax, gross: a.gross + sign * b.gross };
}

/** Splits `total` in proportion to `weights`. The shares always add up to `total`. */
export function allocate(total: Cents, weights: readonly number[]): Cents[] {
  const whole = sumOf(weights, (weight) => weight);
  if (total === whole) return [...weights];
  if (whole === 0 || weights.length === 1) return weights.map((_, index) => index ? 0 : total);
  let weighed = 0;
  let given = 0;
  return weights.map((weight) => {
    weighed += weight;
    const share = scale(total, weighed, whole) - given;
    given += share;
    return share;
  });
}
