/** What a person sees of a payment before approving it. */
import { germanDay } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import type { Warning } from "../../core/text.ts";
import { type Booking, fitsSkonto, inSkontoTerm } from "./allocate.ts";
import { earlyWarning, strangerWarning } from "./doubts.ts";

/** Above this share of what is open, a difference is more likely a mistake than a discount. */
const USUAL_DIFFERENCE = 0.05;

/** German for the cells and words below. */
export const PAYMENT_GERMAN = {
  counterparty: "Gegenseite",
  payment: "Zahlung",
  paidOn: "Bezahlt am",
  bankAccount: "Konto",
  transaction: "Umsatz",
  difference: "Differenz",
  writtenOff: "Ausgebucht",
  staysOpen: "Bleibt offen",
  skonto: "Skonto",
  bank_fee: "Bankgebühr",
  currency: "Währung",
  other: "Sonstiges",
};

/** What stays open on the document afterwards. */
export function openAfter({ type, open, amount }: Booking): Cents {
  return type === "none" ? open - amount : 0;
}

function writtenOff(booking: Booking): Cents {
  return booking.open - booking.amount - openAfter(booking);
}

export function paymentCells(booking: Booking): JsonObject {
  const { payable, amount, date, account, line, type } = booking;
  const [lost, rest] = [writtenOff(booking), openAfter(booking)];
  return {
    payment: formatMoney(payable.sign * amount),
    paidOn: date,
    bankAccount: account.name,
    transaction: line?.id,
    ...lost > 0 && { difference: type, writtenOff: formatMoney(lost) },
    ...rest > 0 && { staysOpen: formatMoney(rest) },
  };
}

function shortfallWarning(booking: Booking): Warning | undefined {
  const { payable, open, amount, date, type } = booking;
  const gap = formatMoney(open - amount);
  if (amount === open) return undefined;
  const asAgreed = fitsSkonto(payable, open, amount);
  if (asAgreed && payable.skonto && !inSkontoTerm(payable, date)) {
    const { until } = payable.skonto;
    return {
      en: `The missing ${gap} is the Skonto, whose term ended on ${until}.`,
      de: `Die fehlenden ${gap} sind das Skonto, dessen Frist am ${germanDay(until)} ablief.`,
    };
  }
  const small = open - amount <= open * USUAL_DIFFERENCE;
  if (type === "none") {
    return small
      ? {
        en: `Only ${gap} stays open.`,
        advice:
          "To close the document, pass difference; if a credit note covers the rest, pay both on a clearing account instead.",
        de: `Nur ${gap} bleiben offen.`,
      }
      : undefined;
  }
  const usual = type === "skonto" && payable.skonto ? asAgreed : small;
  return usual ? undefined : {
    en: `Writes off ${gap} of ${formatMoney(open)}, which is neither agreed nor usual.`,
    de: `Bucht ${gap} von ${formatMoney(open)} aus; das ist weder vereinbart noch üblich.`,
  };
}

function surplusWarning({ line, amount }: Booking): Warning | undefined {
  if (!line?.last || line.left === amount) return undefined;
  const rest = formatMoney(line.left - amount);
  return {
    en: `${rest} stays unassigned on transaction ${line.id}.`,
    advice: "If it is a fee or an exchange difference, book it with sevdesk_voucher_book.",
    de: `${rest} des Umsatzes ${line.id} bleiben ohne Zuordnung.`,
  };
}

export function paymentWarnings(booking: Booking): Warning[] {
  const { payable, date, line } = booking;
  return [
    line?.stranger ? strangerWarning(line) : undefined,
    earlyWarning(payable, date),
    shortfallWarning(booking),
    surplusWarning(booking),
  ].filter((text) => text !== undefined);
}

/** The records that a payment changes. */
export function paymentRecords({ payable, line }: Booking): string[] {
  return line ? [payable.key, `transaction:${line.id}`] : [payable.key];
}
