/** The quarterly VAT return, filed on the accrual basis and paid by the 10th. */
import { addDays, addMonths, type Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { byId } from "../books/books.ts";
import { bookedDocuments } from "../books/documents.ts";
import { fileVatReturn } from "../books/records.ts";
import { round } from "../books/sums.ts";
import type { Document, Ledger } from "../ledger.ts";
import { NET_BOXES } from "../tables/tax_rules.ts";
import { transferIn } from "./bank.ts";
import { receive } from "./purchases.ts";
import type { Story } from "./story.ts";

type Boxes = Record<string, Cents>;

/** Self-assessed tax is owed in one box, if it has one, and deducted in another. */
const REVERSE_CHARGE: Readonly<Record<number, string[]>> = {
  8: ["61"],
  12: ["85", "67"],
  14: ["47", "67"],
};

function enter(boxes: Boxes, { taxRule, byRate }: Document, factor: number): void {
  const add = (box: string | undefined, amount: Cents): void => {
    if (box) boxes[box] = (boxes[box] ?? 0) + round(amount * factor);
  };
  for (const { rate, net, tax } of byRate) {
    add(taxRule === 1 ? { 19: "81", 7: "86" }[rate] : NET_BOXES[taxRule], net);
    if (taxRule === 9) add("66", tax);
    for (const box of REVERSE_CHARGE[taxRule] ?? []) add(box, net * 0.19);
  }
}

function taxPoint({ type, date, payDate, deliveryDate, deliveryUntil }: Document): Day | null {
  if (type === "AR") return payDate;
  return type === "SR" ? date : deliveryUntil ?? deliveryDate;
}

function boxesOf(ledger: Ledger, from: Day, to: Day): Boxes {
  const boxes: Boxes = {};
  const isInside = (day: Day | null): boolean => day !== null && day >= from && day <= to;
  for (const document of bookedDocuments(ledger)) {
    const { kind, side, recurrence } = document;
    if (!isInside(taxPoint(document)) || recurrence) continue;
    enter(boxes, document, kind === "credit_note" && side === "revenue" ? -1 : 1);
  }
  for (const { type, date, amount, documentId } of ledger.payments) {
    const invoice = type === "CB" && isInside(date) && byId(ledger.documents.invoice, documentId);
    if (invoice) enter(boxes, invoice, amount / invoice.gross - 1);
  }
  const euros = (box: string): number => Math.trunc((boxes[box] ?? 0) / 100);
  return { ...boxes, 83: euros("81") * 19 + euros("86") * 7 - (boxes[66] ?? 0) };
}

export function scheduleVatReturns(story: Story): void {
  if (story.ledger.company.smallBusiness) return;
  story.monthly(8, () => {
    if (Number(story.day.slice(5, 7)) % 3 !== 1) return;
    const firstOfMonth = `${story.day.slice(0, 8)}01`;
    const [from, to] = [addMonths(firstOfMonth, -3), addDays(firstOfMonth, -1)];
    const values = boxesOf(story.ledger, from, to);
    const payable = values[83];
    if (!payable) return;
    fileVatReturn(story, { from, to, values });
    const voucher = receive(story, {
      supplierName: "Finanzamt Hamburg",
      number: `UStVA Q${Number(to.slice(5, 7)) / 3} ${to.slice(0, 4)}`,
      side: payable > 0 ? "expense" : "revenue",
      taxRule: 15,
      positions: [{ name: "Umsatzsteuer", account: "1780", price: Math.abs(payable) }],
    });
    transferIn(story, 1, voucher);
  });
}
