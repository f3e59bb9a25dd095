/** Numbers and days as a letter writes them. */
import { type Day, germanDay } from "../../core/day.ts";
import { type Cents, toDecimal } from "../../core/money.ts";
import type { Language } from "../../sevdesk/draft.ts";

export function writeNumber(value: number, language: Language): string {
  return value.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

export function writeMoney(amount: Cents, currency: string, language: Language): string {
  return `${writeNumber(toDecimal(amount), language)} ${currency}`;
}

export function writeDay(day: Day, language: Language): string {
  return language === "de" ? germanDay(day) : day;
}
