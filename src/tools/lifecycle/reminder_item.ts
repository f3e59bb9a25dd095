/** One reminder as a row of a plan. */
import {
  type Claim,
  claimFor,
  debtorOf,
  interestOf,
  type Terms,
  totalOf,
} from "../../accounting/dunning/claim.ts";
import type { ReminderOrder } from "../../accounting/dunning/create.ts";
import { knownBaseRate } from "../../accounting/dunning/interest.ts";
import { letterFor } from "../../accounting/dunning/letter.ts";
import type { Standing } from "../../accounting/dunning/standing.ts";
import { addDays, type Day, germanDay } from "../../core/day.ts";
import { formatMoney, unlessEuro } from "../../core/money.ts";
import { formatPeriod, type Period } from "../../core/period.ts";
import type { Phrase, Warning } from "../../core/text.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Call } from "../call.ts";
import type { Outcome, PlanItem } from "../plan.ts";

export interface ReminderWish extends Omit<Terms, "debtor">, Partial<Pick<Terms, "debtor">> {
  daysToPay: number;
  text?: string;
}

const DRAFT_EXISTS: Phrase = {
  en: "A draft reminder exists and is kept as it is. Send it, or delete it to get a new one.",
  de: "Es gibt schon einen Mahnungsentwurf; er bleibt unverändert.",
};

function unknownRateWarning({ from, to }: Period, today: Day): Warning {
  return {
    en: `The base rate for ${from}..${to} is not known, so that interest is left out.`,
    advice: to === today ? "To claim it, pass the Bundesbank's rate as baseRate." : undefined,
    de: `Der Basiszinssatz vom ${germanDay(from)} bis ${germanDay(to)} ist nicht bekannt; ` +
      "diese Zinsen fehlen.",
  };
}

function rateWarnings({ unknown }: Claim, { baseRate }: ReminderWish, today: Day): Phrase[] {
  const known = knownBaseRate(today);
  if (known === undefined || baseRate === undefined || baseRate === known) {
    return unknown.map((period) => unknownRateWarning(period, today));
  }
  return [...unknown.map((period) => unknownRateWarning(period, today)), {
    en: `The base rate is ${known} %, so the one given is not used.`,
    de: `Der Basiszinssatz beträgt ${known} %; der angegebene wird nicht verwendet.`,
  }];
}

/** Without its number: that is the invoice's, and sending by it would mail the invoice. */
export function reminderOutcome(reminder: Document, { invoiceId, letter }: ReminderOrder): Outcome {
  const { id, status } = reminder;
  return { id, status, invoiceId, level: letter.level, webUrl: documentUrl(reminder) };
}

export function reminderItem(
  call: Call,
  invoice: Document,
  { contact, sent, draft, doubts }: Standing,
  wish: ReminderWish,
): PlanItem<ReminderOrder> {
  const debtor = wish.debtor ?? debtorOf(contact);
  const claim = claimFor(invoice, sent, { ...wish, debtor }, call.today);
  const { level, daysOverdue, daysInDefault, currency } = claim;
  const letter = letterFor(invoice, claim, addDays(call.today, wish.daysToPay), wish.text);
  const key = `invoice:${invoice.id}`;
  const row = { invoice: invoice.number, contact: invoice.contactName, daysOverdue };
  const data = { invoiceId: invoice.id, earlier: sent.map(({ id }) => id), letter };
  if (draft) {
    const done = reminderOutcome(draft, data);
    return { key, row, records: [key], data, warnings: [DRAFT_EXISTS, ...doubts], done };
  }
  return {
    key,
    row: {
      ...row,
      level,
      daysInDefault,
      open: formatMoney(claim.open),
      interest: formatMoney(interestOf(claim)),
      flatFee: formatMoney(claim.flatFee),
      total: formatMoney(totalOf(claim)),
      currency: unlessEuro(currency),
    },
    details: {
      debtor,
      payBy: letter.deadline,
      interest: claim.interest.map(({ days, rate, amount, ...period }) => (
        { period: formatPeriod(period), days, rate, amount: formatMoney(amount) }
      )),
      title: letter.title,
      text: letter.text,
    },
    amount: { cents: totalOf(claim), currency },
    warnings: [...doubts, ...rateWarnings(claim, wish, call.today)],
    records: [key],
    data,
  };
}
