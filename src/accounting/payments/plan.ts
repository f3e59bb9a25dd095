import type { Day } from "../../core/day.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import type { Books } from "../books.ts";
import { allocate, type Booking, type PaymentWish, type Placed } from "./allocate.ts";
import { findSources } from "./source.ts";

/** Allocates in the order given, so that the same call always gives the same plan. */
export async function allocateAll(
  wishes: readonly (Placed | UserError)[],
  today: Day,
): Promise<(Booking | UserError)[]> {
  const plan = wishes.filter((wish): wish is Placed => !(wish instanceof UserError));
  const made: Booking[] = [];
  const results: (Booking | UserError)[] = [];
  for (const wish of wishes) {
    const result = wish instanceof UserError
      ? wish
      : await orProblem(() => allocate(wish, plan, made, today));
    if (!(result instanceof UserError)) made.push(result);
    results.push(result);
  }
  return results;
}

/** The booking for each wish, or why there can be none. */
export async function planPayments(
  books: Books,
  wishes: readonly PaymentWish[],
): Promise<(Booking | UserError)[]> {
  const sources = await findSources(books, wishes);
  const placed = wishes.flatMap((wish, index): (Placed | UserError)[] => {
    const source = sources[index];
    return source ? [source instanceof UserError ? source : { ...wish, source }] : [];
  });
  return allocateAll(placed, books.today);
}
