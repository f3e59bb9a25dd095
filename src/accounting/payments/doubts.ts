/** Signs that a payment went to the wrong document or day, as when two ids are mixed up. */
import { addMonths, type Day, germanDay } from "../../core/day.ts";
import type { Warning } from "../../core/text.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import { keysOf, NAMED, naming, readReference } from "../matching/numbers.ts";
import { createPartyIndex } from "../matching/parties.ts";
import type { Payable } from "./payable.ts";

/** Money is often paid ahead of its document, but hardly by this long. */
const MONTHS_AHEAD = 6;

/** Whether the line names another document, or has neither its number, party nor amount. */
export function isStranger({ number, party, open }: Payable, line: Transaction): boolean {
  const keys = keysOf(number);
  const reference = readReference(line.purpose, (key) => key === keys?.whole);
  const named = naming(reference, keys);
  if (named.points !== 0) return named === NAMED.other;
  if (!line.name || Math.abs(line.amount) === open) return false;
  const parties = createPartyIndex();
  parties.add(party);
  return parties.find(line, reference.customerNumbers).size === 0;
}

export function strangerWarning({ id, name }: Pick<Transaction, "id" | "name">): Warning {
  const line = name ? `${id} (${name})` : id;
  return {
    en: `Transaction ${line} seems to belong to another document.`,
    advice: "Compare it with sevdesk_transaction_match.",
    de: `Der Umsatz ${line} scheint zu einem anderen Dokument zu gehören.`,
  };
}

export function earlyWarning({ date }: Payable, paidOn: Day): Warning | undefined {
  return date && paidOn < addMonths(date, -MONTHS_AHEAD)
    ? {
      en: `It is paid on ${paidOn}, long before its date of ${date}.`,
      de: `Die Zahlung vom ${germanDay(paidOn)} liegt lange vor dem Dokument vom ${
        germanDay(date)
      }.`,
    }
    : undefined;
}
