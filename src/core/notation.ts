/** How figures and days are written for people. Results use `formatMoney` and ISO days. */
import { type Day, germanDay } from "./day.ts";
import { type Cents, formatMoney } from "./money.ts";
import type { Language } from "./text.ts";

/** `1234,5`: without thousands, as spreadsheets read it. */
export function decimalComma(figure: number | string): string {
  return String(figure).replace(".", ",");
}

/** `1.234,50` or `1,234.50` for `1234.50`. Works on the digits, so nothing passes through a float. */
export function writeDecimal(figure: string, language: Language): string {
  const [thousands, decimal] = language === "de" ? [".", ","] : [",", "."];
  return figure.replace(".", decimal).replace(/\B(?=(\d{3})+\D)/g, thousands);
}

export function writeMoney(amount: Cents, currency: string, language: Language): string {
  return `${writeDecimal(formatMoney(amount), language)} ${currency}`;
}

export function writeDay(day: Day, language: Language): string {
  return language === "de" ? germanDay(day) : day;
}
