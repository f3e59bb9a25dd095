/** The money that moved for documents, divided by booking account. */
import type { Day } from "../../core/day.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import { type Account, accountKey, readBookings } from "../booking_accounts/roles.ts";
import type { Books } from "../books.ts";
import { portionOf, signOf, type Slice, slicesOf } from "../ledger/posting.ts";
import { receiptsOf, type Settlement } from "../ledger/settlements.ts";
import { ruleLookup } from "../tax/booked_rules.ts";
import type { TaxRule } from "../tax/rules.ts";

/** A part of one payment. Its sums are positive for income on one side and costs on the other. */
export interface Flow extends Slice {
  settlement: Settlement;
  day: Day;
  rule?: TaxRule;
  account?: Account;
  /** The net price of its positions, however much of that was paid here. */
  price: number;
  /** Paid beyond the document's sum. */
  isExcess?: true;
  /** Entertainment of which the voucher has not already booked the private share apart. */
  isEntertainment?: boolean;
}

/** The payments within `period` of these settlements. */
export async function readFlows(
  books: Books,
  settlements: readonly Settlement[],
  period: Period,
): Promise<Flow[]> {
  const paid = settlements.filter(({ payments }) =>
    payments.some(({ day }) => inPeriod(day, period))
  );
  const documents = paid.map(({ document }) => document);
  const vouchers = documents.filter(({ kind }) => kind === "voucher");
  const { positionsOf, accountOf } = await readBookings(books, vouchers);
  // After the positions, so that it finds those it needs already kept.
  const ruleOf = await ruleLookup(books, documents);
  return paid.flatMap((settlement) => {
    const { document } = settlement;
    const [rule, sign] = [ruleOf(document), signOf(document)];
    // Each asset stays apart, since the limit for low-value assets applies to each.
    const slices = slicesOf(
      document,
      positionsOf(document),
      (row) => row.isAsset || accountOf(row)?.role === "low_value_asset" ? row : accountKey(row),
    ).map((slice) => ({ ...slice, price: slice.net, account: accountOf(slice.position) }));
    const isSplit = slices.some(({ account }) => account?.role === "entertainment_rest");
    const inside = receiptsOf(settlement).filter(({ day }) => inPeriod(day, period));
    return inside.flatMap(({ day, amount, before, excess }): Flow[] => {
      const flows = portionOf(slices, sign * amount, sign * before).map((slice) => ({
        ...slice,
        settlement,
        day,
        rule,
        isEntertainment: slice.account?.role === "entertainment" && !isSplit,
      }));
      const beyond = { net: sign * excess, tax: 0, gross: sign * excess, price: 0 };
      return excess === 0
        ? flows
        : [...flows, { ...beyond, settlement, day, rule, isExcess: true }];
    });
  });
}
