import type { Cents } from "../core/money.ts";
import type { Document } from "../sevdesk/wire/document.ts";
import { readPayments } from "./banking.ts";
import { type Books, once } from "./books.ts";
import { readDocuments } from "./documents.ts";
import { isUnpaid, openAmount, UNPAID } from "./open_amount.ts";

export interface OpenDocument {
  document: Document;
  open: Cents;
}

/** Every invoice, credit note and voucher that still waits for money, on either side. */
export function readOpenDocuments(books: Books): Promise<OpenDocument[]> {
  return once(books, "open documents", async () => {
    const lists = await Promise.all(
      (["invoice", "credit_note", "voucher"] as const)
        .map((kind) => readDocuments(books, kind, { statuses: UNPAID })),
    );
    const documents = lists.flat().filter(isUnpaid);
    const needsLog = documents.some(({ status, paid }) => status === "partly_paid" && !paid);
    const log = Map.groupBy(needsLog ? await readPayments(books) : [], (row) => row.documentId);
    return documents.map((document) => ({
      document,
      open: openAmount(document, log.get(document.id)),
    })).filter(({ open }) => open !== 0);
  });
}
