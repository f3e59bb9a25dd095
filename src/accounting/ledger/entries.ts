import type { Period } from "../../core/period.ts";
import { BOOKED_KINDS } from "../../core/toolsets.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readDocuments, type Reading } from "../documents/read.ts";
import type { LedgerSide } from "./dimensions.ts";

/** Eight requests in all, so one round. Most go to the kind that holds most of the side's rows. */
const WINDOWS = {
  revenue: { invoice: 6, credit_note: 1, voucher: 1 },
  expenses: { invoice: 0, credit_note: 1, voucher: 7 },
} as const;

/** The documents of one side that are dated in `period`, drafts and templates among them. */
export async function readSide(
  books: Books,
  side: LedgerSide,
  period: Period,
  reading: (kind: Document["kind"]) => Reading = () => ({ lean: true }),
): Promise<Document[]> {
  const filter = { period, side: side === "revenue" ? side : "expense" } as const;
  const lists = await Promise.all(BOOKED_KINDS.map((kind) => {
    const windows = WINDOWS[side][kind];
    return windows > 0 ? readDocuments(books, kind, { ...filter, windows, ...reading(kind) }) : [];
  }));
  return lists.flat();
}
