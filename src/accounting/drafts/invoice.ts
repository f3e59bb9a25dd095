/** New invoices: from positions, as a copy, for an order, or as a recurring template. */
import type { Day } from "../../core/day.ts";
import type { Schedule } from "../../sevdesk/draft.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { findDocument, nameOf } from "../documents/find.ts";
import { storedRate } from "../documents/rates.ts";
import { Problems } from "../problems.ts";
import { copySource } from "./copy.ts";
import { type BillingWishes, orderSource, SHARE_ARGUMENTS } from "./order_billing.ts";
import { type DraftPlan, planDraft, type Source } from "./plan.ts";
import { type LineWish, said } from "./wishes.ts";

interface InvoiceWishes extends BillingWishes {
  copyOf?: string;
  order?: string;
  repeat?: Schedule["interval"];
  repeatUntil?: Day;
  autoGenerate?: boolean;
}

function scheduleOf(today: Day, wishes: InvoiceWishes, problems: Problems): Schedule | undefined {
  const { repeat: interval, repeatUntil: end = null, autoGenerate: generates = false } = wishes;
  const start = wishes.date ?? today;
  if (!interval && (end || generates)) problems.add("repeatUntil and autoGenerate need repeat.");
  if (end && end < start) problems.add(`repeatUntil lies before the first invoice on ${start}.`);
  if (generates && start < today) {
    problems.add(
      `From ${start} on, sevDesk would at once generate an invoice for every past period; ` +
        "pass as date the day of the next one.",
    );
  }
  return interval && { interval, end, generates };
}

function refuseUncopyable(model: FullDocument, problems: Problems): void {
  if (model.type === "invoice" || model.type === "template") return;
  problems.refuse(
    `${nameOf(model)} is of type ${model.type}, and only ordinary invoices and templates can be ` +
      "copied. Write the new one with sevdesk_invoice_create from its order or from positions.",
  );
}

async function findSource(
  books: Books,
  wishes: InvoiceWishes,
  problems: Problems,
): Promise<Source> {
  const { copyOf, order, repeat } = wishes;
  if (order) {
    if (copyOf || repeat) problems.refuse("order goes with neither copyOf nor repeat.");
    return orderSource(books, wishes, order, problems);
  }
  const shares = said(wishes, ["billAs", ...SHARE_ARGUMENTS]);
  if (shares.length > 0) problems.add(`${shares.join(" and ")} can only go with order.`);
  const base = { kind: "invoice", type: repeat ? "template" : "invoice" } as const;
  if (!copyOf) return { base };
  if (!wishes.servicePeriod && !repeat) {
    problems.add("A copy needs its own servicePeriod: the day or period of the new supply.");
  }
  const model = await problems.attempt(() => findDocument(books, "invoice", copyOf)) ??
    problems.refuse();
  refuseUncopyable(model, problems);
  return copySource(books, wishes, base, model);
}

export async function planInvoice(books: Books, wishes: InvoiceWishes): Promise<DraftPlan> {
  const problems = new Problems("create the invoice");
  const schedule = scheduleOf(books.today, wishes, problems);
  const source = await findSource(books, wishes, problems);
  return planDraft(books, wishes, { ...source, base: { ...source.base, schedule } }, problems);
}

/** The draft that replaces a cancelled invoice: the same supply and order, dated today. */
export async function planCorrection(
  books: Books,
  invoice: FullDocument,
  positions?: LineWish[],
): Promise<DraftPlan> {
  const problems = new Problems(`draft a corrected ${nameOf(invoice)}`);
  refuseUncopyable(invoice, problems);
  const from = invoice.deliveryDate ?? invoice.date ?? books.today;
  const wishes = { positions, servicePeriod: { from, to: invoice.deliveryUntil ?? from } };
  const source = await copySource(books, wishes, { kind: "invoice", type: "invoice" }, invoice);
  const { id, origin } = invoice;
  const billedOrderId = origin?.objectName === "Order" ? origin.id : undefined;
  const base = { ...source.base, billedOrderId, correctedRate: storedRate(invoice) };
  return planDraft(books, wishes, { ...source, base, record: `invoice:${id}` }, problems);
}
