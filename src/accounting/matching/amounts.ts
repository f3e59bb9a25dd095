/** Judges how the amount of a bank line fits one claim or several. */
import { daysBetween } from "../../core/day.ts";
import { type Cents, formatMoney, sumOf } from "../../core/money.ts";
import { lessSkonto, SKONTO_GRACE_DAYS } from "../payments/skonto.ts";
import type { Claim, Evidence, Line, Share } from "./types.ts";

export const POINTS = {
  exact: 4,
  agreedSkonto: 3,
  explained: 2,
  near: 1,
  part: 0,
  surplus: -1,
} as const;

/** Vouchers do not record their terms, and these are the usual ones. */
const USUAL_SKONTO = [2, 3];
const MAX_SKONTO = 0.055;
const MAX_RATE_DRIFT = 0.05;
const NEAR = { share: 0.03, cents: 3000 };
/** A card payment abroad may quote its exchange rate, which is no German "Rate". */
const INSTALMENT =
  /teilz|teilbetrag|anzahlung|abschlag|akonto|a conto|\brate\b(?!:? ?\d+[.,]\d{3})/i;

interface Fit<C extends Claim> extends Evidence {
  shares: Share<C>[];
}

/** What the claim asks of this line, positive; zero if its direction or currency is another. */
export function dueFrom(line: Line, claim: Claim): Cents {
  return Math.max(0, (claim.due[line.currency] ?? 0) * Math.sign(line.left));
}

/** Whether the payer says that it is only a part. */
export function isInstalment(line?: { purpose: string | null }): boolean {
  return INSTALMENT.test(line?.purpose ?? "");
}

/** The amounts with which payers settle `due`. */
export function settlingAmounts(claim: Claim, due: Cents): Cents[] {
  const percents = claim.skonto ? [claim.skonto.percent] : USUAL_SKONTO;
  return [due, ...percents.map((percent) => lessSkonto(due, percent))];
}

function inTime({ transaction }: Line, { date, skonto }: Claim): boolean {
  if (!skonto || !date || !transaction.date) return false;
  return daysBetween(date, transaction.date) <= skonto.days + SKONTO_GRACE_DAYS;
}

/** Fills the claims in their order, until the line is used up. */
function spread<C extends Claim>(line: Line, claims: readonly C[]): Share<C>[] {
  let rest = Math.abs(line.left);
  return claims.flatMap((claim) => {
    const due = dueFrom(line, claim);
    const amount = Math.min(due, rest);
    rest -= amount;
    return amount > 0 ? [{ claim, amount, settles: amount === due }] : [];
  });
}

/** The shares if each claim is paid less `percentOf` it. Payers may round each a cent otherwise. */
function discounted<C extends Claim>(
  line: Line,
  claims: readonly C[],
  percentOf: (claim: C) => number,
): Share<C>[] | undefined {
  const shares = claims.map((claim): Share<C> => {
    const due = dueFrom(line, claim);
    const amount = lessSkonto(due, percentOf(claim));
    return { claim, amount, settles: true, difference: amount < due ? "skonto" : undefined };
  });
  const rounding = Math.abs(line.left) - sumOf(shares, (share) => share.amount);
  const reduced = shares.find((share) => share.difference);
  if (!reduced || Math.abs(rounding) > claims.length) return undefined;
  reduced.amount += rounding;
  return shares;
}

function skontoFit<C extends Claim>(
  line: Line,
  claims: readonly C[],
  shortfall: number,
): Fit<C> | undefined {
  const timely = discounted(line, claims, (c) => inTime(line, c) ? c.skonto?.percent ?? 0 : 0);
  if (timely) return { points: POINTS.agreedSkonto, reason: "Skonto as agreed", shares: timely };
  const late = discounted(line, claims, (claim) => claim.skonto?.percent ?? 0);
  if (late) return { points: POINTS.explained, reason: "Skonto after its term", shares: late };
  const stated = /skonto/i.test(line.transaction.purpose ?? "");
  for (const percent of stated ? [...USUAL_SKONTO, shortfall * 100] : USUAL_SKONTO) {
    const shares = discounted(line, claims, () => percent);
    if (!shares) continue;
    const rate = `${Number(percent.toFixed(1))} %`;
    // Skonto writes the rest off, which a customer cannot bring about by silently paying less.
    return stated || line.left < 0
      ? { points: POINTS.explained, reason: `${rate} Skonto, no such terms on record`, shares }
      : {
        points: POINTS.explained,
        reason: `${rate} short, no such Skonto agreed`,
        shares: spread(line, claims),
      };
  }
}

/** What `fitAmount` can give at best, without the work of finding out. */
export function mostPoints(line: Line, claim: Claim): number {
  if (dueFrom(line, claim) === Math.abs(line.left)) return POINTS.exact;
  return claim.skonto ? POINTS.agreedSkonto : POINTS.explained;
}

/** `creditFor` names an open credit of that size, which the payer may have set off. */
export function fitAmount<C extends Claim>(
  line: Line,
  claims: readonly C[],
  creditFor: (amount: Cents) => Claim | undefined,
): Fit<C> {
  const due = sumOf(claims, (claim) => dueFrom(line, claim));
  const short = due - Math.abs(line.left);
  const shares = spread(line, claims);
  const fit = (points: number, reason: string): Fit<C> => ({ points, reason, shares });
  if (short === 0) return fit(POINTS.exact, claims.length > 1 ? "sum" : "amount");
  const credit = short > 0 ? creditFor(short) : undefined;
  if (credit) return fit(POINTS.explained, `less credit ${credit.number ?? formatMoney(short)}`);
  const gap = `${formatMoney(Math.abs(short))} ${short > 0 ? "stays open" : "too much"}`;
  const converted = line.currency === "EUR" && claims.some((c) => Object.keys(c.due).length > 1);
  if (converted && Math.abs(short) <= due * MAX_RATE_DRIFT) {
    return fit(POINTS.explained, `exchange rate: ${gap}`);
  }
  const skonto = short > 0 && (short <= due * MAX_SKONTO || claims.some((claim) => claim.skonto))
    ? skontoFit(line, claims, Math.min(short / due, MAX_SKONTO))
    : undefined;
  const near = Math.abs(short) <= Math.min(due * NEAR.share, NEAR.cents);
  return skonto ?? fit(near ? POINTS.near : short > 0 ? POINTS.part : POINTS.surplus, gap);
}

/** Up to `most` sets of two or more rows whose amounts, all positive, add up to `total`. */
export function subsetsOf<T>(
  rows: readonly T[],
  amountOf: (row: T) => Cents,
  total: Cents,
  most: number,
): T[][] {
  const amounts = rows.map(amountOf);
  const found: T[][] = [];
  const chosen: T[] = [];
  const extend = (from: number, missing: Cents, available: Cents): void => {
    if (missing === 0 && chosen.length > 1) found.push([...chosen]);
    const row = rows[from];
    const amount = amounts[from] ?? 0;
    if (row === undefined || missing <= 0 || missing > available || found.length >= most) return;
    if (amount <= missing) {
      chosen.push(row);
      extend(from + 1, missing - amount, available - amount);
      chosen.pop();
    }
    extend(from + 1, missing, available - amount);
  };
  extend(0, total, sumOf(amounts, (amount) => amount));
  return found;
}
