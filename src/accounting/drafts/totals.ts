// @ts-types="@types/big.js"
import Big from "big.js";
import {
  addSums,
  allocate,
  type Cents,
  NO_SUMS,
  scale,
  sumOf,
  type Sums,
  toCents,
} from "../../core/money.ts";
import type { Draft, Line } from "../../sevdesk/draft.ts";

interface RateSums extends Sums {
  taxRate: number;
}

type Priced = Pick<Draft, "lines" | "netPrices" | "discount" | "share">;

/** Quantity times price, less the line's own discount: net or gross like the price. */
export function lineAmount({ quantity, price, discount, discountIsPercent }: Line): Cents {
  const full = new Big(price).times(quantity);
  const off = discountIsPercent ? full.times(discount).div(100) : discount;
  return full.minus(off).times(100).round(0, Big.roundHalfUp).toNumber() + 0;
}

function split(amount: Cents, taxRate: number, isNet: boolean): Sums {
  const net = isNet ? amount : scale(amount, 100, 100 + taxRate);
  const tax = isNet ? scale(amount, taxRate, 100) : amount - net;
  return { net, tax, gross: net + tax };
}

function added(rows: readonly Sums[]): Sums {
  return rows.reduce<Sums>((sums, row) => addSums(sums, row), NO_SUMS);
}

/** Brings the net or gross sum to `target`, each rate in proportion. */
function resize(rates: RateSums[], isNet: boolean, target: (sum: Cents) => Cents): RateSums[] {
  const amounts = rates.map((rate) => isNet ? rate.net : rate.gross);
  const shares = allocate(target(sumOf(amounts, (amount) => amount)), amounts);
  return rates.map(({ taxRate }, n) => ({ taxRate, ...split(shares[n] ?? 0, taxRate, isNet) }));
}

/** In the draft's currency. Tax is rounded per line, as sevDesk's positions add up to its sums. */
export function sumsByRate({ lines, netPrices, discount, share }: Priced): RateSums[] {
  const groups = Map.groupBy(lines.filter((line) => !line.optional), (line) => line.taxRate);
  let rates = [...groups].sort(([a], [b]) => b - a).map(([taxRate, group]) => ({
    taxRate,
    ...added(group.map((line) => split(lineAmount(line), taxRate, netPrices))),
  }));
  if (discount) {
    const { value, isPercent } = discount;
    const less = (sum: Cents): Cents => sum - (isPercent ? scale(sum, value, 100) : toCents(value));
    rates = resize(rates, netPrices, less);
  }
  if (!share) return rates;
  const part = (sum: Cents): Cents =>
    share.of === "percentage" ? scale(sum, share.amount, 100) : toCents(share.amount);
  return resize(rates, share.of !== "gross", part);
}

export function totalsOf(draft: Priced): Sums {
  return added(sumsByRate(draft));
}
