/** The values that both syntaxes of e-invoices share. */
import { calendarDay, type Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { type Cents, toCents } from "../../core/money.ts";
import { plainCode, truncate } from "../../core/text.ts";
import type { XmlNode } from "../xml.ts";

export function wordsOf(text: string | undefined): string | null {
  return text ? truncate(text.replace(/\s+/g, " "), 200) : null;
}

/** An identifier or a code, however it was spaced and cased. */
export function codeOf(text: string | undefined): string | null {
  return plainCode(text).slice(0, 40) || null;
}

/** A malformed number is an error: read in any other way, `1.234,50` would be booked wrongly. */
export function decimalOf(node: XmlNode | undefined): number | null {
  if (!node?.text) return null;
  if (/^[+-]?(\d{1,12}(\.\d*)?|\.\d+)$/.test(node.text)) return Number(node.text);
  throw new UserError(
    `its ${node.name} is "${truncate(node.text, 40)}", which is not a number as e-invoices ` +
      "must write it (1234.50). Ask the sender for a valid file.",
  );
}

export function centsOf(node: XmlNode | undefined): Cents | null {
  const decimal = decimalOf(node);
  return decimal === null ? null : toCents(decimal);
}

/** `20260701` or `2026-07-01`, with or without a time. */
export function dayOf(text: string | undefined): Day | null {
  const [, year, month, day] = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(text ?? "") ?? [];
  return calendarDay(Number(year), Number(month), Number(day)) ?? null;
}

/** The tax total can be stated twice: the second time in the currency of the VAT return. */
export function isIn(currency: string | null, amount: XmlNode | undefined): boolean {
  return (codeOf(amount?.attribute("currencyID")) ?? currency) === currency;
}

export function subjectOf(lines: readonly XmlNode[], namePath: string): string | null {
  const names = lines.values().flatMap((line) => line.all(namePath)).map(({ text }) => text);
  const subject = wordsOf([...new Set(names.take(5))].join("; "));
  return subject && truncate(subject, 100);
}
