/** What every statement reader gives, whatever the format. */
import type { Day } from "../../core/day.ts";
import type { DecimalMark } from "../../core/digits.ts";
import { UserError } from "../../core/errors.ts";
import type { Cents } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";

/** A booked transaction. Debits are negative. */
export interface StatementLine {
  date: Day;
  valueDate: Day;
  amount: Cents;
  /** The other party and its account. */
  name: string | null;
  iban: string | null;
  purpose: string;
  /** Set only where it is not that of its section. */
  currency?: string;
  /** The bank's own id of the entry. */
  reference?: string;
}

/** Lines of one account in one currency, between two balances where the file has them. */
export interface Section {
  /** An IBAN, `bank code/number`, a bare number or a label. */
  account: string | null;
  currency: string | null;
  opening?: Cents;
  closing?: Cents;
  lines: StatementLine[];
}

type LeftOutReason = "pending" | "cancelled" | "undated" | "balance" | "repeated";

/** A balance that the file states, and that its own lines do not lead to. */
export interface BalanceDifference {
  account: string | null;
  date: Day | null;
  stated: Cents;
  computed: Cents;
}

/** What a reader notices on its way. */
export class Findings {
  readonly leftOut: Partial<Record<LeftOutReason, number>> = {};
  readonly differences: BalanceDifference[] = [];
  readonly notes: Phrase[] = [];
  balancesChecked = 0;

  leaveOut(reason: LeftOutReason): void {
    this.leftOut[reason] = (this.leftOut[reason] ?? 0) + 1;
  }

  checkBalance(balance: BalanceDifference): void {
    this.balancesChecked++;
    if (balance.stated !== balance.computed) this.differences.push(balance);
  }
}

export interface Statement
  extends Pick<Findings, "leftOut" | "differences" | "notes" | "balancesChecked"> {
  format: "camt" | "mt940" | "csv";
  sections: Section[];
}

/** Settles what a CSV file leaves open. */
export interface Spelling {
  dateOrder?: "dmy" | "mdy" | "ymd";
  decimalMark?: DecimalMark;
}

export function faultAt(line: number, cause: string): UserError {
  return new UserError(`line ${line} ${cause}`);
}
