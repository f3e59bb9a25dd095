import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";

/** A bank line that is not booked in full. */
export interface Line {
  transaction: Transaction;
  /** What no document has taken yet, signed like the line. */
  left: Cents;
  currency: string;
}

export interface Party {
  name: string | null;
  ibans: readonly (string | null | undefined)[];
  customerNumber?: string | null;
}

/** Something that waits for a payment: an open document, or a receipt that is not yet one. */
export interface Claim {
  number: string | null;
  date: Day | null;
  dueDate: Day | null;
  party: Party;
  /**
   * What is still to pay, by currency, signed like the bank line that would pay it. Beside another
   * currency, EUR is a conversion that the bank need not have met.
   */
  due: Readonly<Record<string, Cents>>;
  skonto: { percent: number; days: number } | null;
}

/** The part of a bank line that goes to one claim. */
export interface Share<C extends Claim = Claim> {
  claim: C;
  /** Positive, in the currency of the line. */
  amount: Cents;
  /** Whether nothing stays open afterwards. */
  settles: boolean;
  /** Why `amount` settles the claim although it is less. */
  difference?: "skonto";
}

export const CONFIDENCES = ["certain", "likely", "possible"] as const;
export type Confidence = typeof CONFIDENCES[number];

export interface Match<C extends Claim = Claim> {
  line: Line;
  /** Unset, and without shares, if nothing fits. */
  confidence?: Confidence;
  /** Whether it is likely to pay some claim, even where a rival leaves open which. */
  explained: boolean;
  shares: Share<C>[];
  reasons: string[];
}

/** One sign for or against a pairing. */
export interface Evidence {
  points: number;
  reason?: string;
}

export const NO_EVIDENCE: Evidence = { points: 0 };
