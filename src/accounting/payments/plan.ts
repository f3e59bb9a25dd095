import { UserError } from "../../core/errors.ts";
import type { Books } from "../books.ts";
import { orRefusal } from "../problems.ts";
import { allocator, type Booking, type PaymentWish, type Placed } from "./allocate.ts";
import { sourceFinder } from "./source.ts";

/** The booking for each wish, or why there can be none. */
export async function planPayments(
  books: Books,
  wishes: readonly PaymentWish[],
): Promise<(Booking | UserError)[]> {
  const findSource = sourceFinder(books, wishes);
  const placed = await Promise.all(
    wishes.map((wish) => orRefusal(async () => ({ ...wish, source: await findSource(wish) }))),
  );
  const plan = placed.filter((wish): wish is Placed => !(wish instanceof UserError));
  const allocate = allocator(plan, books.today);
  return Promise.all(
    placed.map((wish) => wish instanceof UserError ? wish : orRefusal(() => allocate(wish))),
  );
}
