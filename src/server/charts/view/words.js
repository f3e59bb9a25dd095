// @ts-check
/** @import { Phrase } from "../../../core/text.ts" */

/** The row that stands for all that a report has left out. */
export const REST = /^\((\d+) more\)$/;

let locale = "en";

/** The region decides how numbers and days are written. A third language gets English. @param {string} wanted */
export function chooseLocale(wanted) {
  const fallback = /^de[-_]/i.test(wanted) ? "de" : "en-GB";
  locale = /^(de|en)(-[a-zA-Z]{2})?$/.test(wanted) ? wanted : fallback;
  return locale;
}

/** @param {Phrase} phrase */
export function say(phrase) {
  return locale.startsWith("de") ? phrase.de : phrase.en;
}

/**
 * @param {unknown} amount
 * @param {Intl.NumberFormatOptions} [options]
 */
export function money(amount, options) {
  return Number(amount).toLocaleString(locale, { style: "currency", currency: "EUR", ...options });
}

/** @param {unknown} amount */
export function wholeMoney(amount) {
  return money(amount, { maximumFractionDigits: 0 });
}

/** Days are parsed as UTC, so any other zone could move them. @param {Intl.DateTimeFormatOptions} parts */
export function dayFormat(parts) {
  return new Intl.DateTimeFormat(locale, { ...parts, timeZone: "UTC" });
}

/** A day or a period as people write it. Any other text stays as it is. @param {unknown} value */
export function when(value) {
  const days = /^(\d{4}-\d\d-\d\d)(?:\.\.(\d{4}-\d\d-\d\d))?$/.exec(String(value));
  const [from, to] = [Date.parse(days?.[1] ?? ""), Date.parse(days?.[2] ?? days?.[1] ?? "")];
  return from <= to ? dayFormat({ dateStyle: "medium" }).formatRange(from, to) : String(value);
}
