/** Reads just enough of a plain PDF's text to recognize its supplier, voucher and bank line. */
import { germanDay } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import { partsOf } from "../matching/numbers.ts";
import { nameKey, nameWords } from "../matching/parties.ts";
import type { Line } from "../matching/types.ts";
import type { Duplicate } from "./duplicates.ts";
import type { Surroundings } from "./facts.ts";
import { compact, recognizeSupplier, type Supplier } from "./supplier.ts";

/** Shorter numbers occur in any text. */
const TELLING_LENGTH = 5;

const FOREIGN_MONEY = /[$£]|\b(USD|GBP|CHF|CAD|AUD|SEK|NOK|DKK|PLN|CZK|JPY)\b/;

export interface Clues {
  /** It seems to bill another currency, so the bank shows none of its amounts. */
  isForeign: boolean;
  hasAmount(amount: Cents): boolean;
  hasNumber(number: string | null): boolean;
  hasDay(day: string | null): boolean;
  /** Where a name first stands, or -1. */
  placeOf(name: string | null): number;
}

export function cluesIn(text: string): Clues {
  const written =
    text.match(/(?<![\d.,])(?:\d{1,3}(?:[.,]\d{3}){1,3}|\d{1,9})[.,]\d\d(?![.,]?\d)/g) ?? [];
  const amounts = new Set(written.map((amount) => Number(amount.replace(/\D/g, ""))));
  const parts = ` ${partsOf(text).join(" ")} `;
  const words = ` ${nameWords(text).join(" ")} `;
  const has = (said: string): boolean => parts.includes(` ${partsOf(said).join(" ")} `);
  return {
    isForeign: FOREIGN_MONEY.test(text),
    hasAmount: (amount) => amounts.has(Math.abs(amount)),
    hasNumber: (number) =>
      compact(number).length >= TELLING_LENGTH && /\d/.test(number ?? "") && has(number ?? ""),
    hasDay: (day) => day !== null && (has(day) || has(germanDay(day))),
    placeOf: (name) => nameKey(name) ? words.indexOf(` ${nameWords(name).join(" ")} `) : -1,
  };
}

/** The supplier whose VAT ID is in the text, or else the earlier supplier that it names first. */
export function supplierIn(
  clues: Clues,
  { company, directory, history }: Surroundings,
): Supplier | undefined {
  const registered = directory.contacts.filter(({ vatId }) =>
    compact(vatId) !== compact(company.vatNumber) && clues.hasNumber(vatId)
  );
  const earlier = new Set(history.vouchers.map(({ contactName }) => contactName));
  const [first] = [...earlier].filter((name) => nameKey(name) !== nameKey(company.name))
    .map((name) => ({ name, vatId: null, place: clues.placeOf(name) }))
    .filter(({ place }) => place >= 0).sort((a, b) => a.place - b.place);
  const party = registered.length === 1 ? registered[0] : first;
  return party && recognizeSupplier(directory, party, history.vouchers);
}

/** The voucher whose number and total are in the text; for certain if its date is too. */
export function voucherIn(clues: Clues, vouchers: readonly Document[]): Duplicate | undefined {
  const named = vouchers.filter((row) =>
    clues.hasAmount(ownGross(row)) && clues.hasNumber(row.number)
  );
  const dated = named.find(({ date }) => clues.hasDay(date));
  const voucher = dated ?? named[0];
  return voucher && { voucher, certain: voucher === dated };
}

/**
 * Outgoing lines over an amount in the text, by whether they also quote a number from it. For a
 * bill in another currency, lines of any amount count as `named`.
 */
export function linesIn(clues: Clues, lines: readonly Line[]): { quoting: Line[]; named: Line[] } {
  const quotes = ({ transaction }: Line): boolean =>
    transaction.purpose?.split(/[\s,;]+/).some(clues.hasNumber) ?? false;
  const isNamed = ({ transaction }: Line): boolean => clues.placeOf(transaction.name) >= 0;
  const outgoing = lines.filter(({ left }) => left < 0);
  const fitting = outgoing.filter(({ left }) => clues.hasAmount(left));
  const converted = clues.isForeign ? outgoing.filter(isNamed) : [];
  return {
    quoting: fitting.filter(quotes),
    named: [...fitting.filter(isNamed), ...converted.filter(quotes), ...converted],
  };
}
