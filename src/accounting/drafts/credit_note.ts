/** New credit notes: one that lowers an invoice, or self-billing of a supplier's service. */
import { germanDay } from "../../core/day.ts";
import { formatMoney, scale, sumOf } from "../../core/money.ts";
import { writeMoney } from "../../core/notation.ts";
import type { Language, Warning } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { type Document, type FullDocument, ownGross } from "../../sevdesk/wire/document.ts";
import { type Books, early, once } from "../books.ts";
import { readSystemVersion } from "../company.ts";
import { cancelledBy, shownStatus } from "../documents/cancellations.ts";
import { findDocument, nameOf, readDerived } from "../documents/find.ts";
import { readPaymentsOf } from "../documents/payments.ts";
import { storedRate } from "../documents/rates.ts";
import { readDocuments } from "../documents/read.ts";
import { mayHaveSkonto, settle } from "../ledger/settlements.ts";
import { Problems } from "../problems.ts";
import { readTable } from "../reference.ts";
import { ROUNDING_CENTS, skontoOf } from "../vat/shortfall.ts";
import { dealOf } from "./carry_over.ts";
import { expectDraft } from "./compose.ts";
import { expectCustomer } from "./customer.ts";
import { type DraftPlan, planDraft, type Source } from "./plan.ts";
import { readStored } from "./stored.ts";
import { totalsOf } from "./totals.ts";
import { plannedSameDay } from "./twins.ts";
import { said, type Wishes } from "./wishes.ts";

interface CreditNoteWishes extends Wishes {
  invoice?: string;
  selfBilling?: Draft["selfBilling"];
}

const CREDIT_NOTE = { kind: "credit_note", type: "credit_note" } as const;

function stateProblem(invoice: Document, derived: readonly Document[]): string | undefined {
  const status = shownStatus(invoice, cancelledBy(derived));
  if (invoice.type !== "invoice" && invoice.type !== "final") {
    return `${nameOf(invoice)} is of type ${invoice.type}, which sevDesk cannot credit. ` +
      "An advance or partial invoice is undone with sevdesk_invoice_cancel.";
  }
  if (status === "draft") {
    return `${nameOf(invoice)} is still a draft; change it with sevdesk_document_update.`;
  }
  if (status === "cancelled") return `${nameOf(invoice)} is cancelled, so nothing is left of it.`;
}

/** By contact, since a credit note names its invoice in either of two fields. */
async function readNotesFor(books: Books, { id, contactId }: Document): Promise<Document[]> {
  const filter = { contactId: contactId ?? undefined };
  const notes = await once(
    books,
    `credit notes:${contactId}`,
    () => readDocuments(books, "credit_note", filter),
  );
  return notes.filter(({ origin }) => origin?.objectName === "Invoice" && origin.id === id);
}

/** Tests a credit note against its invoice. `ownId` is the credit note's, if it exists. */
export async function creditCheck(
  books: Books,
  invoice: FullDocument,
  billed: Draft,
  ownId?: string,
): Promise<(draft: Draft) => string[]> {
  const earlier = (await readNotesFor(books, invoice)).filter(({ id }) => id !== ownId);
  const rest = ownGross(invoice) - sumOf(earlier, ownGross);
  const rates = [...new Set(billed.lines.map((line) => line.taxRate))];
  return (draft) => {
    const { gross } = totalsOf(draft);
    // The whole invoice is never too much, however sevDesk rounded it.
    const whole = earlier.length === 0 && gross === totalsOf(billed).gross;
    return [
      draft.lines.some((line) => !rates.includes(line.taxRate)) &&
      `Its rates must be those of ${nameOf(invoice)}: ${rates.join(", ")}.`,
      draft.date < billed.date &&
      `Its date lies before that of ${nameOf(invoice)}, ${billed.date}. Pass a later date.`,
      gross > rest && !whole &&
      `It would credit ${formatMoney(gross)} gross, but only ${formatMoney(rest)} of ` +
        `${nameOf(invoice)} is left${earlier.map((row) => `, after ${nameOf(row)}`).join("")}. ` +
        "Pass positions for less.",
    ].filter((problem) => problem !== false);
  };
}

/** The customer is owed only what they paid, which Skonto has made less than the invoice says. */
async function skontoCheck(books: Books, invoice: Document): Promise<(draft: Draft) => Warning[]> {
  if (!mayHaveSkonto(invoice)) return () => [];
  const [notes, log] = await Promise.all([
    readNotesFor(books, invoice),
    readPaymentsOf(books, invoice),
  ]);
  const settlement = settle([invoice, ...notes], log).find(({ document }) => document === invoice);
  const skonto = settlement ? skontoOf(settlement) : 0;
  if (!settlement || skonto === 0) return () => [];
  const received = sumOf(settlement.payments, (row) => row.amount);
  // Skonto comes off what earlier credit notes had left to pay.
  const due = invoice.gross - settlement.shortfall + skonto;
  const left = scale(ownGross(invoice), invoice.gross - skonto, invoice.gross) -
    sumOf(notes, ownGross);
  return (draft) => {
    const { gross } = totalsOf(draft);
    const refund = (language: Language): string =>
      writeMoney(gross - scale(gross, skonto, due), draft.currency, language);
    return Math.abs(gross - left) <= ROUNDING_CENTS ? [] : [{
      en: `Only ${writeMoney(received, "EUR", "en")} was received for ${nameOf(invoice)}, since ` +
        `Skonto was taken. Less the same Skonto, the refund is ${refund("en")}.`,
      advice: "Leave the credit note at the invoice's prices, and book that refund with " +
        "sevdesk_payment_book and difference skonto.",
      de: `Für Rechnung ${invoice.number} sind nur ${writeMoney(received, "EUR", "de")} ` +
        `eingegangen. Abzüglich desselben Skontos sind ${refund("de")} zu erstatten.`,
    }];
  };
}

async function invoiceSource(
  books: Books,
  wishes: CreditNoteWishes,
  named: string,
  problems: Problems,
): Promise<Source> {
  expectDraft(books);
  early(plannedSameDay(books, { ...CREDIT_NOTE, date: wishes.date ?? books.today }));
  const invoice = await problems.attempt(() => findDocument(books, "invoice", named)) ??
    problems.refuse();
  expectCustomer(books, invoice);
  early(readNotesFor(books, invoice), invoice.costCentreId && readTable(books, "cost_centres"));
  const [{ draft: billed }, derived, version, skontoWarnings] = await Promise.all([
    readStored(books, "invoice", invoice),
    readDerived(books, invoice, "invoice"),
    readSystemVersion(books),
    skontoCheck(books, invoice),
  ]);
  const wrongState = stateProblem(invoice, derived);
  if (wrongState) problems.refuse(wrongState);
  // The rule stays even if the company's regime has changed since, but 2.0 needs it as a rule.
  const keepsTax = version === "1.0" || billed.tax.ruleId !== null;
  const fixed = said(wishes, ["contact", "selfBilling", ...keepsTax ? ["taxRule" as const] : []]);
  if (fixed.length > 0) problems.add(`The invoice decides; leave out ${fixed.join(", ")}.`);
  const { number, date, language, discount } = billed;
  const earlier = (await readNotesFor(books, invoice)).map(({ id }) => id);
  return {
    base: {
      ...dealOf(billed),
      ...CREDIT_NOTE,
      keepsTax,
      creditedInvoiceId: invoice.id,
      correctedRate: storedRate(invoice),
      keepsAddress: billed.address.text !== null,
      deliveryDate: billed.deliveryDate ?? date,
      deliveryUntil: billed.deliveryUntil,
      // Prices that a person names are the amounts to credit.
      discount: wishes.positions ? null : discount,
      // A correction must name the invoice that it corrects.
      reference: (wishes.language ?? language) === "de"
        ? `Rechnung ${number} vom ${germanDay(date)}`
        : `Invoice ${number} of ${date}`,
    },
    facts: { invoice: nameOf(invoice) },
    record: `invoice:${invoice.id}`,
    // Saved anew, it would get today's exchange rate; only vouchers have a field for another.
    parent: invoice.foreign ? { kind: "invoice", id: invoice.id, derived: earlier } : undefined,
    problemsOf: await creditCheck(books, invoice, billed),
    warningsOf: (draft) => [
      ...skontoWarnings(draft),
      ...!wishes.positions || !discount ? [] : [{
        en: "The invoice has a discount on its total, which these positions do not include.",
        de: "Die Rechnung hat einen Gesamtrabatt, der in diesen Positionen nicht enthalten ist.",
      }],
    ],
  };
}

/** An invoice with one rate leaves no other for what is credited. */
function atSoleRate(wishes: Wishes, { base }: Source): Wishes {
  const [sole, ...others] = new Set(base.lines?.map(({ taxRate }) => taxRate));
  if (others.length > 0) return wishes;
  const positions = wishes.positions?.map((line) => ({ ...line, taxRate: line.taxRate ?? sole }));
  return { ...wishes, positions };
}

export async function planCreditNote(books: Books, wishes: CreditNoteWishes): Promise<DraftPlan> {
  const problems = new Problems("create the credit note");
  const { invoice, selfBilling } = wishes;
  if (!invoice && !selfBilling) {
    problems.refuse(
      "Pass the invoice that it lowers or, to bill a supplier's service for them, selfBilling.",
    );
  }
  const source = invoice
    ? await invoiceSource(books, wishes, invoice, problems)
    : { base: { ...CREDIT_NOTE, selfBilling } };
  return planDraft(books, atSoleRate(wishes, source), source, problems);
}
