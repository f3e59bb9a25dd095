/**
 * Whether two lines of one day and amount are the same payment. Formats word a payment
 * differently: they cut, wrap and transliterate its text, and add references of their own.
 */
import { fold } from "../../core/text.ts";
import { isSameAccount } from "./account_numbers.ts";

export interface Worded {
  name: string | null;
  iban: string | null;
  purpose: string | null;
}

/** Texts as their words, and with everything between the words taken out. */
export interface Wording {
  iban: string | null;
  nameWords: string[];
  purposeWords: string[];
  name: string;
  purpose: string;
  all: string;
}

/** From this length on, a text that stands inside another is no coincidence. */
const LONG_TEXT = 20;
const LONG_NUMBER = 6;

export function wordingOf({ name, iban, purpose }: Worded): Wording {
  // Banks write `ü` as `ue` or as `u`.
  const wordsOf = (text: string | null): string[] =>
    fold(text ?? "").replace(/(?<=[aou])e/g, "").match(/\p{L}+|\d+/gu) ?? [];
  const [nameWords, purposeWords] = [wordsOf(name), wordsOf(purpose)];
  const joined = { name: nameWords.join(""), purpose: purposeWords.join("") };
  return { iban, nameWords, purposeWords, ...joined, all: joined.name + joined.purpose };
}

const isNumber = (word: string): boolean => /^\d/.test(word);

/** A short number must stand alone: invoice 1 is not invoice 10. */
function occurs(word: string, { all, nameWords, purposeWords }: Wording): boolean {
  return isNumber(word) && word.length < LONG_NUMBER
    ? purposeWords.includes(word) || nameWords.includes(word)
    : all.includes(word);
}

function purposeWithin(inner: Wording, outer: Wording): boolean {
  return inner.purpose === outer.purpose ||
    (inner.purpose.length >= LONG_TEXT && outer.all.includes(inner.purpose)) ||
    inner.purposeWords.every((word) => occurs(word, outer));
}

function partiesDiffer(a: Wording, b: Wording): boolean {
  if (a.iban && b.iban && a.iban !== b.iban && isSameAccount(a.iban, b.iban) === false) return true;
  const namedIn = (inner: Wording, outer: Wording): boolean =>
    outer.name.startsWith(inner.name) && inner.name.length >= LONG_TEXT ||
    inner.nameWords.every((word) => occurs(word, outer));
  return !(a.iban && a.iban === b.iban) && !namedIn(a, b) && !namedIn(b, a);
}

/** One text says all that the other says. */
export function isAlike(a: Wording, b: Wording): boolean {
  return !partiesDiffer(a, b) && (purposeWithin(a, b) || purposeWithin(b, a));
}

/** They name other parties, or each has a number that the other lacks. */
export function contradict(a: Wording, b: Wording): boolean {
  const ownNumber = (one: Wording, other: Wording): boolean =>
    one.purposeWords.some((word) => isNumber(word) && !occurs(word, other));
  return partiesDiffer(a, b) || (ownNumber(a, b) && ownNumber(b, a));
}
