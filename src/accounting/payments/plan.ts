import type { Books } from "../books.ts";
import { accepted, type Each, mapEach } from "../problems.ts";
import { allocator, type Booking, type PaymentWish } from "./allocate.ts";
import { sourceFinder } from "./source.ts";

/** The booking for each wish, or why there can be none. */
export async function planPayments(
  books: Books,
  wishes: readonly PaymentWish[],
): Promise<Each<Booking>> {
  const findSource = sourceFinder(books, wishes);
  const placed = await mapEach(
    wishes,
    async (wish) => ({ ...wish, source: await findSource(wish) }),
  );
  return mapEach(placed, allocator(accepted(placed), books.today));
}
