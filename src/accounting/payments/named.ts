/** Plans payments of documents that exist and are named by id or number. */
import { UserError } from "../../core/errors.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readPayments } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { type DocumentFinder, documentFinder, nameOf, readDocument } from "../documents/find.ts";
import { hasPayments } from "../lifecycle/reset.ts";
import { leftOn, needsLog, paymentsOf } from "../open_items/amount.ts";
import { accepted, type Each, mapEach, orRefusal } from "../problems.ts";
import { allocator, type Booking, type PaymentWish, type Placed } from "./allocate.ts";
import { payableOf } from "./payable.ts";
import { type Source, sourceFinder } from "./source.ts";

interface NamedPayment extends Omit<PaymentWish, "payable" | "released"> {
  kind: DocumentKind;
  document: string;
}

interface PlannedPayment {
  document: Document;
  /** Unset if the books already hold this payment. */
  booking?: Booking;
  /** The document has a payment of that day and amount, and no bank line tells the two apart. */
  repeated?: boolean;
}

/** Paying a reminder would leave its invoice open. */
async function refuseReminder(books: Books, reminder: Document): Promise<never> {
  const invoice = reminder.origin && await readDocument(books, "invoice", reminder.origin.id);
  throw new UserError(
    `Cannot pay reminder ${reminder.id}: that would leave its invoice open. ` +
      `Pay ${invoice ? `${nameOf(invoice)} (id:${invoice.id})` : "the invoice"} instead.`,
  );
}

/** Whether the line has paid the document as asked, and nothing more can pass between them. */
function isBooked(document: Document, { line, log }: Source, { amount }: NamedPayment): boolean {
  const spent = document.status === "paid" || (line && leftOn(line, log) === 0);
  return Boolean(spent) &&
    paymentsOf(document, log).some((row) =>
      amount === undefined || Math.abs(row.amount) === amount
    );
}

async function place(
  books: Books,
  wish: NamedPayment,
  document: Document,
  source: Source,
): Promise<Placed> {
  return {
    ...wish,
    source,
    payable: payableOf(document, needsLog(document) ? await readPayments(books) : []),
  };
}

async function isRepeated(books: Books, document: Document, booking: Booking): Promise<boolean> {
  if (booking.line || !hasPayments(document)) return false;
  return paymentsOf(document, await readPayments(books))
    .some(({ date, amount }) => date === booking.date && Math.abs(amount) === booking.amount);
}

export async function planNamedPayments(
  books: Books,
  payments: readonly NamedPayment[],
): Promise<Each<PlannedPayment>> {
  const finders = new Map<DocumentKind, DocumentFinder>();
  const find = ({ kind, document }: NamedPayment): Promise<Document> =>
    finders.getOrInsertComputed(kind, () => {
      const batch = payments.flatMap((other) => other.kind === kind ? [other.document] : []);
      return documentFinder(books, kind, batch);
    })(document);
  const findSource = sourceFinder(books, payments);
  const found = await mapEach(payments, async (payment) => {
    const [document, source] = await Promise.all([
      find(payment),
      orRefusal(() => findSource(payment)),
    ]);
    if (document.type === "reminder") await refuseReminder(books, document);
    if (source instanceof UserError) throw source;
    if (isBooked(document, source, payment)) return { document };
    return { document, placed: await place(books, payment, document, source) };
  });
  const plan = accepted(found).flatMap(({ placed }) => placed ?? []);
  const allocate = allocator(plan, books.today);
  return Promise.all(found.map((item) =>
    item instanceof UserError ? item : orRefusal(async () => {
      const { document, placed } = item;
      const booking = placed && allocate(placed);
      return { document, booking, repeated: booking && await isRepeated(books, document, booking) };
    })
  ));
}
