/** Input fields that tools share. Each carries its cap, and each word here costs tokens per tool. */
import * as z from "zod";
import { parseDay } from "../core/day.ts";
import { UserError } from "../core/errors.ts";
import { toCents } from "../core/money.ts";
import { parsePeriod } from "../core/period.ts";
import { isEmail } from "../core/text.ts";
import { DOCUMENT_KINDS } from "../core/toolsets.ts";
import { hasPlaceholder } from "../sevdesk/placeholders.ts";
import { DIFFERENCES } from "../sevdesk/wire/banking.ts";

/** Turns the `UserError` of a core parser into an issue of the field that it was reading. */
function parsedBy<T>(parse: (text: string) => T): (text: string, context: z.RefinementCtx) => T {
  return (text, context) => {
    try {
      return parse(text);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      context.addIssue({ code: "custom", message: error.message });
      return z.NEVER;
    }
  };
}

export function text(max = 200): z.ZodString {
  return clearable(max).refine((value) => value !== "", "must not be empty");
}

/** A text that may be empty, which clears its field. */
export function clearable(max: number): z.ZodString {
  // No preview shows these marks, and in print they would turn the text around.
  return z.string().overwrite((value) => value.replace(/\p{Bidi_Control}/gu, "")).trim().max(max);
}

/** A title or subject. Unlike in HTML, a placeholder in it cannot be escaped. */
export const heading = text().refine(
  (value) => !hasPlaceholder(value),
  "must not hold a [%…%] placeholder, which sevDesk would replace; write the words out",
);

/** A record by its id, number or name. */
export const record = text();

export const period = z.string().max(40).transform(parsedBy(parsePeriod))
  .describe("2026, 2026-Q3, 2026-07 or from..to");

export const day = z.string().max(20).transform(parsedBy(parseDay)).describe("YYYY-MM-DD");

function centsFrom(least: number): z.ZodType<number, number> {
  return z.number().min(least).max(999_999_999)
    .refine((value) => toCents(value) / 100 === value, "must have at most two decimals")
    .transform(toCents);
}

/** An amount that is not negative, as cents. */
export const amount = centsFrom(0);

export const signedAmount = centsFrom(-999_999_999);

export const taxRate = z.number().min(0).max(100);

export const kind = z.enum(DOCUMENT_KINDS);

/** One address. A refinement, since a `pattern` would cost tokens in every schema. */
export const email = z.string().trim().max(254).refine(isEmail, "must be one e-mail address");

export const difference = z.enum(DIFFERENCES)
  .describe("Why amount is short; closes the document. none: part payment");
