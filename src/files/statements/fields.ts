/** The text fields of a line, in the same form from every format. */
import { stripHidden, truncate } from "../../core/text.ts";

const MAX_NAME = 200;
const MAX_PURPOSE = 2000;
const PLACEHOLDER = /^(n\/a|-+|notprovided|nonref)$/i;
const SEPA_TAG = /(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|PURP|IBAN|BIC)\+/;

/** The different texts among `parts`, on one line. */
export function joinTexts(...parts: (string | undefined)[]): string {
  const texts = parts.map((part) => stripHidden(part ?? "").replace(/\s+/g, " ").trim());
  return [...new Set(texts)].filter((text) => text && !PLACEHOLDER.test(text)).join(" ")
    .normalize();
}

export function nameField(...parts: (string | undefined)[]): string | null {
  return truncate(joinTexts(...parts), MAX_NAME) || null;
}

/** What the payer wrote: where SEPA tags wrap it, the part after `SVWZ+`. */
export function purposeField(text: string): string {
  const start = text.indexOf("SVWZ+");
  const written = start < 0 ? "" : text.slice(start + 5).split(SEPA_TAG, 1)[0];
  return truncate(joinTexts(written) || joinTexts(text), MAX_PURPOSE);
}

/** An IBAN or account number without its spaces. Anything else in such a field is no account. */
export function accountField(text: string | undefined): string | null {
  const compact = (text ?? "").replace(/[\s']/g, "").toUpperCase();
  return /^([A-Z]{2}\d\d[A-Z\d]{4,30}|\d{4,34})$/.test(compact) && /[1-9]/.test(compact)
    ? compact
    : null;
}
