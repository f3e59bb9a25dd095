/** What the audit finds in vouchers that can no longer be corrected once they are locked. */
import type { Period } from "../../core/period.ts";
import type { Phrase } from "../../core/text.ts";
import type { Books } from "../books.ts";
import { type CheckName, CHECKS } from "./audit.ts";

const LASTING: readonly (readonly [CheckName, Phrase])[] = [
  ["duplicate_voucher", {
    en: "This voucher seems to be entered twice, and a locked one cannot be deleted.",
    de: "Der Beleg scheint doppelt erfasst; festgeschrieben lässt er sich nicht mehr löschen.",
  }],
  ["reverse_charge", {
    en: "This voucher of a foreign supplier lacks § 13b, and a locked one cannot be corrected.",
    de: "Dem Beleg aus dem Ausland fehlt § 13b; festgeschrieben lässt er sich nicht korrigieren.",
  }],
  ["missing_file", {
    en: "This voucher has no receipt file, and a locked one cannot be changed.",
    de: "Dem Beleg fehlt die Datei; festgeschrieben lässt er sich nicht mehr ändern.",
  }],
];

/** The warnings for the vouchers of `period`, by id. */
export async function lastingFlaws(books: Books, period: Period): Promise<Map<string, Phrase[]>> {
  const warnings = new Map<string, Phrase[]>();
  const found = await Promise.all(
    LASTING.map(async ([check, warning]) => ({
      warning,
      flaws: await CHECKS[check](books, period),
    })),
  );
  for (const { warning, flaws } of found) {
    for (const { id = "" } of flaws) warnings.getOrInsert(id, []).push(warning);
  }
  return warnings;
}
