import { addDays, type Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { nameOf } from "../documents/find.ts";
import { claimOf } from "../matching/read.ts";
import type { Party } from "../matching/types.ts";
import { isUnpaid, openAmount, paymentSign } from "../open_items/amount.ts";

/** What a payment needs to know of its document, which may not exist yet. */
export interface Payable {
  /** The same for all payments of one document: `voucher:42` once it exists. */
  key: string;
  name: string;
  /** The direction of the money on the bank account. */
  sign: 1 | -1;
  /** In EUR, and above zero. */
  open: Cents;
  foreign?: { currency: string; gross: Cents };
  skonto?: { percent: number; until: Day };
  number: string | null;
  date: Day | null;
  party: Party;
}

function whyUnpayable({ type, status }: Document): string {
  if (type === "template") return "it is a template. Pay the documents made from it";
  if (status === "draft") return "it is a draft. Finalize it with sevdesk_document_finalize";
  return "nothing is open on it, as it is paid or cancelled. See sevdesk_document_get";
}

/** A partly paid credit note needs its rows of the payment `log`. */
export function payableOf(document: Document, log: readonly Payment[] = []): Payable {
  const { kind, id, gross, foreign, currency, skonto, date } = document;
  const name = nameOf(document);
  if (!isUnpaid(document)) throw new UserError(`Cannot pay ${name}: ${whyUnpayable(document)}.`);
  // A negative total is a refund, whose money goes the other way.
  const direction = gross < 0 ? -1 : 1;
  const open = direction * openAmount(document, log);
  if (open <= 0 || open > Math.abs(gross)) {
    throw new UserError(
      `Cannot pay ${name}: its payments leave ${formatMoney(direction * open)} of ` +
        `${
          formatMoney(gross)
        } open. Check them, and remove wrong ones with sevdesk_document_reset.`,
    );
  }
  return {
    key: `${kind}:${id}`,
    name,
    sign: paymentSign(document) === direction ? 1 : -1,
    open,
    foreign: foreign ? { currency, gross: foreign.gross } : undefined,
    skonto: skontoTerm(skonto, date),
    number: document.number,
    date,
    party: claimOf({ document, open }).party,
  };
}

export function skontoTerm(
  skonto: Document["skonto"] | undefined,
  date: Day | null,
): Payable["skonto"] {
  return skonto && date
    ? { percent: skonto.percent, until: addDays(date, skonto.days) }
    : undefined;
}
