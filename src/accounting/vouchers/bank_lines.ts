/** Finds the bank lines that paid receipts which are not vouchers yet. */
import { type Cents, scale, sumOf } from "../../core/money.ts";
import type { EInvoice } from "../../files/receipt/e_invoice.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { matchLines } from "../matching/match.ts";
import type { DocumentClaim } from "../matching/read.ts";
import { type Claim, type Confidence, CONFIDENCES, type Line } from "../matching/types.ts";
import { paymentSign } from "../open_items/amount.ts";
import { type Clues, linesIn } from "./clues.ts";
import type { Facts } from "./facts.ts";
import { totalsOf } from "./invoice_facts.ts";

export interface PaidBy {
  line: Line;
  confidence: Confidence;
  /** Set where the line pays other documents as well. */
  share?: Cents;
  difference?: "skonto";
}

/** What is known of a receipt: its open voucher, its e-invoice, or its text. */
export type Payee = { voucher: Document } | { claim: Claim } | { clues: Clues } | undefined;

export function claimFor(invoice: EInvoice, facts: Facts, newestFirst: readonly Document[]): Claim {
  const { number, date, dueDate, currency, side, supplier } = facts;
  const owed = paymentSign({ kind: "voucher", side }) * totalsOf(invoice).payable;
  // The last rate in the books is near enough for the matcher, which allows for drift.
  const { gross = 0, foreign } =
    newestFirst.find((row) => row.currency === currency && row.foreign?.gross) ?? {};
  return {
    number,
    date,
    dueDate,
    party: { name: supplier.name, ibans: [invoice.iban, supplier.contact?.iban] },
    due: { ...foreign && { EUR: scale(owed, gross, foreign.gross) }, [currency]: owed },
    skonto: invoice.skonto,
  };
}

/** The line of each payee. Open documents take part, so that no receipt takes one of their lines. */
export function findPaidBy(
  payees: readonly Payee[],
  { lines, claims }: { lines: Line[]; claims: DocumentClaim[] },
): (PaidBy | undefined)[] {
  const own = payees.flatMap((payee) => payee && "claim" in payee ? payee.claim : []);
  const matches = matchLines<Claim>(lines, [...claims, ...own]);
  const surestFirst = CONFIDENCES.flatMap((confidence) =>
    matches.filter((match) => match.confidence === confidence).flatMap(({ line, shares }) => {
      // The rest may pay a receipt on another page, and only the whole shows if Skonto was taken.
      const hasRest = sumOf(shares, ({ amount }) => amount) < Math.abs(line.left);
      return shares.map(({ claim, amount, difference }) => ({
        claim,
        paidBy: {
          line,
          confidence: hasRest && claim.skonto ? "possible" : confidence,
          share: shares.length > 1 ? amount : undefined,
          difference,
        },
      }));
    })
  );
  const free = matches.filter(({ confidence = "possible" }) => confidence === "possible").map((
    { line },
  ) => line);
  const found = payees.map((payee): PaidBy | undefined => {
    if (!payee) return undefined;
    if ("clues" in payee) {
      const { quoting, named } = linesIn(payee.clues, free);
      const line = quoting[0] ?? named[0];
      return line && { line, confidence: quoting.length === 1 ? "likely" : "possible" };
    }
    const wanted = "claim" in payee
      ? payee.claim
      : claims.find(({ document }) =>
        document.kind === "voucher" && document.id === payee.voucher.id
      );
    return surestFirst.find(({ claim }) => claim === wanted)?.paidBy;
  });
  // A customer number in the reference fits each month's bill alike.
  const contested = (paidBy: PaidBy): boolean =>
    !paidBy.share && found.some((other) => other !== paidBy && other?.line === paidBy.line);
  return found.map((paidBy) =>
    paidBy && contested(paidBy) ? { ...paidBy, confidence: "possible" } : paidBy
  );
}
