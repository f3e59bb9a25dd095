/** Invoices that may stand in for a cancelled invoice of an order, without a link to that order. */
import { lowestIdFirst } from "../../core/collections.ts";
import type { Warning } from "../../core/text.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { cancelledBy } from "../documents/cancellations.ts";
import { readDocuments } from "../documents/read.ts";
import { someNumbers } from "../ledger/caveats.ts";
import { supplyDay } from "../ledger/posting.ts";

interface Replacements {
  /** They repeat the supply and the total of a cancelled invoice, and so bill its order. */
  certain: Document[];
  /** The other invoices that the customer has had since. */
  possible: Document[];
}

function repeats(row: Document, cancelled: Document): boolean {
  return row.currency === cancelled.currency && ownGross(row) === ownGross(cancelled) &&
    supplyDay(row) === supplyDay(cancelled);
}

export async function readReplacements(
  books: Books,
  cancelled: readonly Document[],
): Promise<Replacements> {
  const contactIds = new Set(cancelled.flatMap(({ contactId }) => contactId ?? []));
  const rows = (await Promise.all(
    contactIds.values().map((contactId) => readDocuments(books, "invoice", { contactId })),
  )).flat();
  const undone = cancelledBy(rows);
  // Ids rise with time, while a replacement may bear any date.
  const before = (row: Document): Document[] =>
    cancelled.filter((old) => old.contactId === row.contactId && lowestIdFirst(old, row) < 0);
  const later = rows.filter((row) =>
    !row.origin && row.type !== "cancellation" && !undone.has(row.id) && before(row).length > 0
  ).sort(lowestIdFirst);
  const { certain = [], possible = [] } = Object.groupBy(
    later,
    (row) => before(row).some((old) => repeats(row, old)) ? "certain" : "possible",
  );
  return { certain, possible };
}

export function replacementWarnings(
  cancelled: readonly Document[],
  { possible }: Replacements,
): Warning[] {
  const [old, later] = [someNumbers(cancelled), someNumbers(possible)];
  return possible.length === 0 ? [] : [{
    en: `Possibly billed twice: ${old} of this order was cancelled, and a later invoice without ` +
      `an order may replace it: ${later}.`,
    advice: "Check that with sevdesk_document_get before finalizing.",
    de: `Möglicherweise doppelt berechnet: ${old} zu diesem Auftrag wurde storniert, und eine ` +
      `spätere Rechnung ohne Auftrag könnte sie ersetzen: ${later}.`,
  }];
}
