import { truncate } from "../../core/text.ts";
import type { Document } from "../../sevdesk/wire/document.ts";

/** The numbers of the first few of `documents`, for a warning. */
export function someNumbers(documents: readonly Document[]): string {
  const named = documents.slice(0, 3).map(({ number, id }) => truncate(number ?? `id ${id}`, 30));
  return named.join(", ") + (documents.length > 3 ? ` and ${documents.length - 3} more` : "");
}

/** Nobody has shown whether the stored sums of a final invoice leave out what was billed before. */
export function finalInvoiceWarnings(documents: readonly Document[]): string[] {
  const finals = documents.filter((document) => document.type === "final");
  return finals.length === 0 ? [] : [
    `Final invoice (Schlussrechnung) ${someNumbers(finals)} counts as stored. Unless it ` +
    "subtracts the advance and partial invoices before it, those count twice.",
  ];
}
