import { formatMoney } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import { readSmallBusinessCheck, type SmallBusinessCheck } from "../profit/small_business.ts";
import type { Flaw } from "./flaw.ts";

const NEAR_LIMIT = 0.9;

function lostIn(year: number, check: SmallBusinessCheck): Flaw[] {
  const { received, previous, limit, previousLimit, crossedOn } = check;
  if (check.previousExceeded) {
    const note = `${year - 1} was above ${formatMoney(previousLimit)}`;
    return [{ date: `${year}-01-01`, amount: previous, note }];
  }
  return crossedOn
    ? [{ date: crossedOn, amount: received, note: `${year} passed ${formatMoney(limit)}` }]
    : [];
}

function nearIn(
  year: number,
  { received, previousLimit, endsNextYear }: SmallBusinessCheck,
): Flaw[] {
  const note = endsNextYear
    ? `the status ends with ${year}`
    : `${year} is near ${formatMoney(previousLimit)}`;
  return received > previousLimit * NEAR_LIMIT
    ? [{ date: `${year}-12-31`, amount: received, note }]
    : [];
}

/** The years of `period` in which the § 19 status was lost or, failing that, is about to be. */
export async function smallBusinessFlaws(
  books: Books,
  period: Period,
): Promise<{ lost: Flaw[]; near: Flaw[] }> {
  const lost: Flaw[] = [];
  let near: Flaw[] = [];
  if (!(await readCompany(books)).smallBusiness) return { lost, near };
  const last = Math.min(parseInt(period.to), parseInt(books.today));
  // In turn, since each year reads the history of several.
  for (let year = parseInt(period.from); year <= last; year++) {
    const check = await readSmallBusinessCheck(books, year);
    if (!check) continue;
    lost.push(...lostIn(year, check));
    near = nearIn(year, check);
  }
  return { lost, near: lost.length > 0 ? [] : near };
}
