/** How people write a number, with a decimal comma or a decimal point. */

const NUMBERS = {
  comma: /^([1-9]\d{0,2}(?:[.' ]\d{3})+|\d*)(?:,(\d*))?$/,
  point: /^([1-9]\d{0,2}(?:[,' ]\d{3})+|\d*)(?:\.(\d*))?$/,
};

export type DecimalMark = keyof typeof NUMBERS;

export const DECIMAL_MARKS: readonly DecimalMark[] = ["comma", "point"];

/** The digits before and after the mark, if `text` is an unsigned number under that mark. */
export function splitDigits(
  text: string,
  mark: DecimalMark,
): { whole: string; fraction: string } | undefined {
  const [, grouped = "", fraction = ""] = NUMBERS[mark].exec(text) ?? [];
  return grouped || fraction ? { whole: grouped.replace(/\D/g, ""), fraction } : undefined;
}
