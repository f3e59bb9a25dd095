/** What a reminder may ask for. Where the books leave room, it takes the smaller claim. */
import { addDays, type Day, daysBetween } from "../../core/day.ts";
import { type Cents, scale, sumOf } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { openAmount } from "../open_items/amount.ts";
import { type Debtor, FLAT_FEE, interestOn, type InterestRun } from "./interest.ts";

/** § 286 (3) BGB. */
const DAYS_TO_DEFAULT = 30;

export interface Terms {
  debtor: Debtor;
  /** The due date was agreed in a contract, and not merely printed on the invoice. */
  agreedDueDate?: boolean;
  /** Whether to claim interest and the flat fee. */
  charges: boolean;
  baseRate?: number;
}

export interface Claim {
  level: number;
  debtor: Debtor;
  daysOverdue: number;
  daysInDefault: number;
  /** Of `open` and the interest. The flat fee is always in EUR. */
  currency: string;
  open: Cents;
  interest: InterestRun[];
  /** Days in default whose base rate is not known. */
  unknown: Period[];
  flatFee: Cents;
}

/** A person counts as a consumer unless the contact shows a business. */
export function debtorOf(contact: Contact | undefined): Debtor {
  const business = contact?.type === "organisation" || contact?.vatId || contact?.parentId;
  return business ? "business" : "consumer";
}

export function sentOn({ sentDate, date }: Document): Day | null {
  return sentDate ?? date;
}

/** The first day in default under § 286 BGB, given the reminders that were sent. */
function defaultStart(
  invoice: Document,
  due: Day,
  reminders: readonly Document[],
  { debtor, agreedDueDate }: Terms,
): Day | undefined {
  const received = invoice.sentDate && invoice.sentDate > due ? invoice.sentDate : due;
  const [trigger] = [
    ...agreedDueDate ? [due] : [],
    ...reminders.flatMap((reminder) => sentOn(reminder) ?? []).filter((day) => day > due),
    // A consumer would have to be warned of this on the invoice, which the books do not show.
    ...debtor === "business" ? [addDays(received, DAYS_TO_DEFAULT)] : [],
  ].sort();
  return trigger && addDays(trigger, 1);
}

/** What is open on an invoice, in its own currency. */
export function principalOf(invoice: Document): Cents {
  const { foreign, gross } = invoice;
  return foreign ? scale(foreign.gross, openAmount(invoice), gross) : openAmount(invoice);
}

/** The claim from an overdue invoice. `reminders` are those that have been sent for it. */
export function claimFor(
  invoice: Document,
  reminders: readonly Document[],
  terms: Terms,
  today: Day,
): Claim {
  const { currency } = invoice;
  const due = invoice.dueDate ?? today;
  const open = principalOf(invoice);
  const from = defaultStart(invoice, due, reminders, terms);
  const period = from && from <= today ? { from, to: today } : undefined;
  const charged = terms.charges && period
    ? interestOn(open, period, terms.debtor, terms.baseRate)
    : undefined;
  return {
    level: Math.max(reminders.length, ...reminders.map(({ dunningLevel }) => dunningLevel)) + 1,
    debtor: terms.debtor,
    daysOverdue: daysBetween(due, today),
    daysInDefault: period ? daysBetween(period.from, today) + 1 : 0,
    currency,
    open,
    interest: charged?.runs ?? [],
    unknown: charged?.unknown ?? [],
    flatFee: charged && terms.debtor === "business" ? FLAT_FEE : 0,
  };
}

export function interestOf({ interest }: Claim): Cents {
  return sumOf(interest, ({ amount }) => amount);
}

/** In the claim's currency, so without the flat fee where that is not EUR. */
export function totalOf(claim: Claim): Cents {
  return claim.open + interestOf(claim) + (claim.currency === "EUR" ? claim.flatFee : 0);
}
