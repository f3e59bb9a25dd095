import { addDays } from "../../core/day.ts";
import type { Document } from "../ledger.ts";
import { KINDS } from "../tables/kinds.ts";
import { type Books, byId, today } from "./books.ts";
import { deriveDraft, type DocumentFields } from "./documents.ts";
import { sequenceOf, takeNumber } from "./numbers.ts";
import { logPayment } from "./payments.ts";

function needsNumber({ ledger }: Books, { kind, type, number, origin }: Document): boolean {
  if (kind === "voucher" || type === "WKR" || type === "MA") return false;
  const source = origin && byId(ledger.documents[origin.kind], origin.id);
  // The drafts of a template share a provisional number.
  return !number || (source?.type === "WKR" && number === provisionalNumber(source));
}

export function provisionalNumber(template: Document): string {
  return `RE-V${template.id.slice(-4)}`;
}

/** Takes a draft to `open`, numbers it if need be, and locks it if the account is set to. */
export function finalize(books: Books, document: Document, sendType = "VPDF"): Document {
  const { kind } = document;
  if (needsNumber(books, document)) document.number = takeNumber(books, sequenceOf(document));
  document.status = KINDS[kind].open;
  if (kind === "voucher" || document.type === "WKR") return document;
  document.sendDate = today(books);
  document.sendType = sendType;
  if (books.ledger.company.lockOnFinalize && kind !== "order") document.locked = today(books);
  return document;
}

/** Issues the cancellation, and returns it. Both then look paid, though no money has moved. */
export function cancel(books: Books, invoice: Document, fields: DocumentFields = {}): Document {
  const { discount, positions, deliveryDate, deliveryUntil } = invoice;
  const cancellation = deriveDraft(books, invoice, "invoice", {
    type: "SR",
    header: `Stornorechnung zur Rechnung ${invoice.number}`,
    deliveryDate,
    deliveryUntil,
    positions: positions.map((position) => ({ ...position, price: -position.price })),
    discount: discount && { ...discount, value: discount.value * (discount.percentage ? 1 : -1) },
    ...fields,
  });
  finalize(books, cancellation);
  const date = cancellation.date ?? today(books);
  Object.assign(cancellation, { status: 1000, payDate: date });
  Object.assign(invoice, { status: 1000, cancelled: true });
  logPayment(books, cancellation, { transactionId: null, amount: 0, date, type: "O" });
  return cancellation;
}

/** A reminder, as a draft. It carries the number of its invoice. */
export function remind(books: Books, invoice: Document, level = 1): Document {
  return deriveDraft(books, invoice, "invoice", {
    type: "MA",
    number: invoice.number,
    header: `Zahlungserinnerung zur Rechnung ${invoice.number}`,
    positions: [],
    discount: null,
    reminder: { level, total: invoice.gross - invoice.paid, deadline: addDays(today(books), 7) },
  });
}
