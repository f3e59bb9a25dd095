/** Reads what the matcher needs from the books. */
import { byId } from "../../core/collections.ts";
import { type Cents, scale } from "../../core/money.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readBankAccounts, readPaymentsOfLines, readTransactions } from "../banking/read.ts";
import { type Books, once } from "../books.ts";
import { readContacts } from "../contacts/read.ts";
import { leftOn, paymentSign } from "../open_items/amount.ts";
import { type OpenDocument, readOpenDocuments } from "../open_items/documents.ts";
import { indexClaims } from "./claim_index.ts";
import { matchIndexed } from "./match.ts";
import type { Claim, Line, Match } from "./types.ts";

export interface DocumentClaim extends Claim {
  document: Document;
}

/** The bank lines of active accounts that have money left to book. */
export function readUnbookedLines(
  books: Books,
  statuses: readonly Transaction["status"][] = ["open", "partly_booked"],
): Promise<Line[]> {
  return once(books, `unbooked lines:${statuses}`, async () => {
    const transactions = await readTransactions(books, { statuses, withAccounts: true });
    // sevDesk drops an embed without a word.
    const isBare = transactions.some((row) => row.bankAccountId && !row.bankAccount);
    const accounts = byId(isBare ? await readBankAccounts(books) : []);
    const partly = transactions.filter(({ status }) => status === "partly_booked");
    const log = Map.groupBy(await readPaymentsOfLines(books, partly), (row) => row.transactionId);
    return transactions.flatMap((transaction) => {
      const account = transaction.bankAccount ?? accounts.get(transaction.bankAccountId ?? "");
      const left = leftOn(transaction, log.get(transaction.id) ?? []);
      if (account?.archived || left * transaction.amount <= 0) return [];
      return [{ transaction, left, currency: account?.currency ?? "EUR" }];
    });
  });
}

export function claimOf(
  { document, open }: OpenDocument,
  contacts?: ReadonlyMap<string, Contact>,
): DocumentClaim {
  const { number, date, dueDate, foreign, gross } = document;
  const contact = contacts?.get(document.contactId ?? "");
  const due: Record<string, Cents> = { EUR: paymentSign(document) * open };
  if (foreign && gross) {
    due[document.currency] = paymentSign(document) * scale(foreign.gross, open, gross);
  }
  return {
    document,
    number,
    date,
    dueDate,
    party: {
      name: document.contactName ?? contact?.name ?? null,
      ibans: [document.iban, contact?.iban ?? document.contactIban],
      // A supplier's line quotes the number that the supplier gave us, which sevDesk lacks.
      customerNumber: document.side === "revenue"
        ? contact?.number ?? document.contactNumber
        : null,
    },
    due,
    skonto: document.skonto,
  };
}

export async function readClaims(
  books: Books,
  open: readonly OpenDocument[],
): Promise<DocumentClaim[]> {
  // Documents bring their contact along, unless sevDesk dropped that embed.
  const named = open.filter(({ document }) => document.contactId);
  const isBare = [...Map.groupBy(named, ({ document }) => document.kind).values()].some((items) =>
    items.every(({ document }) => !document.contactNumber && !document.contactIban)
  );
  const contacts = isBare ? byId(await readContacts(books)) : undefined;
  return open.map((item) => claimOf(item, contacts));
}

function readOpenClaims(books: Books): Promise<DocumentClaim[]> {
  return readOpenDocuments(books).then((open) => readClaims(books, open));
}

export async function readMatching(
  books: Books,
): Promise<{ lines: Line[]; claims: DocumentClaim[] }> {
  const [lines, claims] = await Promise.all([readUnbookedLines(books), readOpenClaims(books)]);
  return { lines, claims };
}

/** One match for each unbooked bank line, against every open document. */
export function readMatches(books: Books): Promise<Match<DocumentClaim>[]> {
  return once(books, "matches", async () => {
    const [lines, index] = await Promise.all([
      readUnbookedLines(books),
      readOpenClaims(books).then(indexClaims),
    ]);
    return matchIndexed(lines, index);
  });
}
