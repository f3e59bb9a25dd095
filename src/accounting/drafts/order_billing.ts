/** An invoice for an order: all of it, a part, or an advance. */
import { byId, lowestIdFirst } from "../../core/collections.ts";
import { type Cents, formatMoney, sumOf, toDecimal } from "../../core/money.ts";
import type { Draft, Share } from "../../sevdesk/draft.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { statusLookup } from "../documents/cancellations.ts";
import { findDocument, nameOf, readDerived } from "../documents/find.ts";
import { readRelated } from "../documents/related.ts";
import type { Problems } from "../problems.ts";
import { addressWarnings, dealOf } from "./carry_over.ts";
import type { Source } from "./plan.ts";
import { readReplacements, replacementWarnings } from "./replacements.ts";
import { readStored } from "./stored.ts";
import { totalsOf } from "./totals.ts";
import { said, type Wishes } from "./wishes.ts";

export interface BillingWishes extends Wishes {
  billAs?: "partial" | "advance";
  billPercent?: number;
  billNet?: Cents;
  billGross?: Cents;
}

export const SHARE_ARGUMENTS = ["billPercent", "billNet", "billGross"] as const;
const TAKEN_FROM_ORDER = [
  "contact",
  "newContact",
  "positions",
  "pricesAre",
  "currency",
  "discountPercent",
  "discountAmount",
] as const;

function shareOf(wishes: BillingWishes, problems: Problems): Share | undefined {
  const { billAs, billPercent, billNet, billGross } = wishes;
  const amount = billPercent ?? toDecimal(billNet ?? billGross ?? 0);
  if (said(wishes, SHARE_ARGUMENTS).length !== (billAs ? 1 : 0) || (billAs && !amount)) {
    problems.add(
      "For part of an order pass billAs (advance or partial), and one of billPercent, billNet, " +
        "billGross.",
    );
  }
  return billAs && { of: billPercent ? "percentage" : billNet ? "net" : "gross", amount };
}

/** The invoices of an order, and of the offer, confirmations and delivery notes of the same deal. */
async function readInvoices(books: Books, order: FullDocument): Promise<Document[]> {
  const own = await readRelated(books, order);
  const around = own.source?.kind === "order" ? await readRelated(books, own.source) : undefined;
  const related = [...own.derived, ...around?.derived ?? []];
  const further = await Promise.all(
    related.filter(({ kind, id }) => kind === "order" && id !== order.id)
      .map((other) => readDerived(books, other, "invoice")),
  );
  const invoices = [...related, ...further.flat()].filter(({ kind }) => kind === "invoice");
  return [...byId(invoices).values()].sort(lowestIdFirst);
}

/** On 2.0 the API refuses a final invoice after advances, and on 1.0 its sums are not documented. */
function waysToFinish(rest: Cents): string {
  return `${formatMoney(rest)} gross is left. sevDesk's API makes no final invoice ` +
    "(Schlussrechnung) that subtracts advances: the person writes it in sevDesk, from the order. " +
    `To bill only the rest, pass billAs partial and billGross ${formatMoney(rest)}.`;
}

function billingProblems(draft: Draft, order: Document, billed: readonly Document[]): string[] {
  const rest = order.gross - sumOf(billed, (row) => row.gross);
  const already = billed.length > 0 ? ` (${billed.map(nameOf).join(", ")})` : "";
  if (!draft.share) {
    return billed.length === 0 ? [] : [
      `${nameOf(order)} is already invoiced in whole or part${already}, so all of it would be ` +
      `billed twice. ${rest > 0 ? waysToFinish(rest) : "Nothing of it is left."}`,
    ];
  }
  const { gross } = totalsOf(draft);
  return [
    // Shares are rounded one by one, so the last may be a cent per invoice too large.
    gross > rest + billed.length &&
    `It would bill ${formatMoney(gross)} gross, but only ${formatMoney(rest)} of ` +
      `${nameOf(order)} is left${already}. Bill less.`,
    draft.currency !== "EUR" && "sevDesk makes partial and advance invoices only in EUR.",
    !["standard", "small_business"].includes(draft.tax.name) &&
    `sevDesk makes no partial or advance invoice under the tax rule ${draft.tax.name}; ` +
      "write an invoice with positions instead.",
  ].filter((problem) => problem !== false);
}

export async function orderSource(
  books: Books,
  wishes: BillingWishes,
  named: string,
  problems: Problems,
): Promise<Source> {
  const share = shareOf(wishes, problems);
  const fixed = said(wishes, TAKEN_FROM_ORDER);
  if (fixed.length > 0) {
    problems.add(
      `The order decides ${fixed.join(", ")}; leave that out, and change the draft afterwards ` +
        "with sevdesk_document_update.",
    );
  }
  const order = await problems.attempt(() => findDocument(books, "order", named)) ??
    problems.refuse();
  const [{ draft: ordered }, invoices] = await Promise.all([
    readStored(books, "order", order),
    readInvoices(books, order),
  ]);
  const statusOf = await statusLookup(books, invoices);
  const cancelled = invoices.filter((row) => statusOf(row) === "cancelled");
  const replacements = await readReplacements(books, cancelled);
  const billed = invoices.filter((row) => !["cancelled", "cancellation"].includes(statusOf(row)))
    .concat(replacements.certain);
  if (order.status === "rejected") {
    problems.add(`${nameOf(order)} was rejected; accept it first with sevdesk_document_update.`);
  }
  const marked = order.status === "invoiced" || (order.status === "partly_invoiced" && !share);
  if (marked && invoices.length === 0) {
    problems.add(
      `${nameOf(order)} is marked as ${order.status}; look at its invoices in sevDesk, and bill ` +
        "what is left with positions.",
    );
  }
  const lines = ordered.lines.filter((line) => !line.optional);
  return {
    base: { ...dealOf(ordered), lines, share, kind: "invoice", type: wishes.billAs ?? "invoice" },
    facts: {
      order: nameOf(order),
      orderGross: share && formatMoney(order.gross),
      billedBefore: share && formatMoney(sumOf(billed, (row) => row.gross)),
      billPercent: wishes.billPercent,
    },
    record: `order:${order.id}`,
    parent: { kind: "order", id: order.id, derived: invoices.map(({ id }) => id) },
    problemsOf: (draft) => [
      ...billingProblems(draft, order, billed),
      ...draft.lines.some((line, index) => line.taxRate !== lines[index]?.taxRate)
        ? ["That tax rule changes the order's rates; write an invoice with positions instead."]
        : [],
    ],
    warningsOf: (draft) => [
      ...replacementWarnings(cancelled, replacements),
      ...addressWarnings(draft, ordered),
    ],
  };
}
