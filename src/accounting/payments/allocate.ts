/** Decides what each payment of a plan books, counting the payments before it. */
import { addDays, type Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { type Cents, formatMoney, sumOf } from "../../core/money.ts";
import type { Difference, Payment } from "../../sevdesk/wire/banking.ts";
import { leftOn } from "../open_items/amount.ts";
import { isStranger } from "./doubts.ts";
import type { Payable } from "./payable.ts";
import { lessSkonto, SKONTO_GRACE_DAYS } from "./skonto.ts";
import type { Source, SourceWish } from "./source.ts";

export interface PaymentWish extends SourceWish {
  payable: Payable;
  /** The money that moved for this document, not negative. */
  amount?: Cents;
  date?: Day;
  difference?: Difference;
  /** Rows of the payment log that the same item removes before it pays. */
  released?: readonly Payment[];
}

/** A payment as it will be sent, with the state of document and line that it rests on. */
export interface Booking {
  payable: Payable;
  amount: Cents;
  date: Day;
  type: Difference | "full";
  /** What is open on the document before this payment. */
  open: Cents;
  /** Other payments of the plan go to the same document. */
  shared: boolean;
  account: { id: string; name: string };
  line?: {
    id: string;
    name: string | null;
    purpose: string | null;
    /** Before this payment, not negative. */
    left: Cents;
    /** No later payment of the plan takes from it. */
    last: boolean;
    /** The rows of the payment log that already tie it to the document. */
    logged: string[];
    /** It seems to belong to another document. */
    stranger: boolean;
  };
}

export interface Placed extends PaymentWish {
  source: Source;
}

const OFFSETTING = "To offset it against an invoice, pay that amount of both on a clearing account";

/** Whether `amount` is `open` less the agreed Skonto. Payers may round a cent otherwise. */
export function fitsSkonto({ skonto }: Payable, open: Cents, amount: Cents): boolean {
  return skonto !== undefined && amount < open &&
    Math.abs(amount - lessSkonto(open, skonto.percent)) <= 1;
}

export function inSkontoTerm({ skonto }: Payable, date: Day): boolean {
  return skonto !== undefined && date <= addDays(skonto.until, SKONTO_GRACE_DAYS);
}

function refuse({ payable }: PaymentWish, cause: string): never {
  throw new UserError(`Cannot pay ${payable.name}: ${cause}.`);
}

/** What the line offers this document before the plan takes anything. */
function availableOn(wish: Placed): Cents {
  const { source: { line, log }, payable, released = [] } = wish;
  if (!line) return Infinity;
  if (line.status === "private") {
    refuse(wish, `transaction ${line.id} is private. Open it with sevdesk_transaction_update`);
  }
  if (Math.sign(line.amount) !== payable.sign) {
    const [is, wanted] = payable.sign > 0 ? ["went out", "come in"] : ["came in", "go out"];
    const offset = payable.key.startsWith("credit_note:") ? `. ${OFFSETTING}` : "";
    refuse(
      wish,
      `transaction ${line.id} is money that ${is}, and its money must ${wanted}${offset}`,
    );
  }
  const freed = sumOf(released, (row) => row.transactionId === line.id ? row.amount : 0);
  return payable.sign * (leftOn(line, log) + freed);
}

/** The amount where none is given. Only the last payment from a line can tell its shortfall. */
function impliedAmount(wish: Placed, open: Cents, left: Cents, last: boolean): Cents {
  const { difference = "none", payable: { skonto } } = wish;
  if (difference === "none" || (last && left < open)) return Math.min(open, left);
  if (difference === "skonto" && skonto) return lessSkonto(open, skonto.percent);
  refuse(wish, `with difference ${difference}, pass as amount the money that moved for it`);
}

function refuseExcess(wish: Placed, amount: Cents, open: Cents, left: Cents): void {
  const { payable, source: { line } } = wish;
  if (line && (left <= 0 || amount > left)) {
    refuse(
      wish,
      `only ${formatMoney(Math.max(0, left))} is left on transaction ${line.id}, counting what ` +
        "is booked and the payments before it in this call. Lower amount or choose another line",
    );
  }
  if (open === 0) refuse(wish, "the payments before it in this call already settle it");
  if (amount === 0) refuse(wish, "amount is zero. Pass the money that moved");
  if (amount <= open) return;
  const earlier = open < payable.open ? " after the payments before it in this call" : "";
  const unit = payable.foreign ? ` Amounts are in EUR, not ${payable.foreign.currency}.` : "";
  refuse(
    wish,
    `${formatMoney(amount)} is more than the ${formatMoney(open)} EUR open on it${earlier}.` +
      `${unit} Leave amount out to book what is open`,
  );
}

function typeOf(wish: Placed, booking: Omit<Booking, "type">): Booking["type"] {
  const { amount, open, date, shared, line, payable } = booking;
  // sevDesk refuses a full payment from a line of another size; a part that covers all settles.
  const wholeLine = !line || Math.abs(wish.source.line?.amount ?? 0) === amount;
  if (amount === open) return wholeLine && !shared ? "full" : "none";
  const agreed = !shared && fitsSkonto(payable, open, amount) && inSkontoTerm(payable, date);
  const difference = wish.difference ?? (agreed ? "skonto" : "none");
  if (difference === "currency" && !payable.foreign) {
    refuse(wish, "it is in EUR, so it has no exchange difference. Name another difference");
  }
  // With the other payment unticked or refused, this one would write that off as well. Those that
  // one item books again stand or fall together.
  if (difference !== "none" && shared && !wish.released?.length) {
    refuse(wish, `book its other payments first, and the one with ${difference} in a second call`);
  }
  return difference;
}

function sameMoney(a: Placed, b: Placed): boolean {
  if (a.source.line || b.source.line) return a.source.line?.id === b.source.line?.id;
  return a.source.account.id === b.source.account.id && a.date === b.date && a.amount === b.amount;
}

/** The booking for one of the `plan`'s wishes, given those made for the wishes before it. */
function allocate(
  wish: Placed,
  plan: readonly Placed[],
  earlier: readonly Booking[],
  today: Day,
): Booking {
  const { payable, source: { account, line, log } } = wish;
  const siblings = plan.filter((other) => other.payable.key === payable.key);
  if (siblings.find((other) => sameMoney(other, wish)) !== wish) {
    refuse(wish, "this payment stands twice in the call. Leave one out");
  }
  const taken = (from: (booking: Booking) => boolean): Cents =>
    sumOf(earlier.filter(from), (booking) => booking.amount);
  const open = payable.open - taken((booking) => booking.payable.key === payable.key);
  const left = availableOn(wish) - taken((booking) => booking.line?.id === line?.id);
  const last = plan.findLast(({ source }) => source.line?.id === line?.id) === wish;
  const amount = wish.amount ?? impliedAmount(wish, open, left, last);
  refuseExcess(wish, amount, open, left);
  if (wish.date && wish.date > today) refuse(wish, `${wish.date} is in the future. Check date`);
  const booking = {
    payable,
    amount,
    date: wish.date ?? line?.date ?? today,
    open,
    shared: siblings.length > 1,
    account: { id: account.id, name: account.name },
    line: line && {
      id: line.id,
      name: line.name,
      purpose: line.purpose,
      left,
      last,
      logged: log.filter((row) => `${row.kind}:${row.documentId}` === payable.key).map(({ id }) =>
        id
      ).sort(),
      stranger: !wish.released?.some((row) => row.transactionId === line.id) &&
        isStranger(payable, line),
    },
  };
  return { ...booking, type: typeOf(wish, booking) };
}

/** Allocates the wishes of `plan` one by one. Ask in their order, so that plans are repeatable. */
export function allocator(plan: readonly Placed[], today: Day): (wish: Placed) => Booking {
  const made: Booking[] = [];
  return (wish) => {
    const booking = allocate(wish, plan, made, today);
    made.push(booking);
    return booking;
  };
}
