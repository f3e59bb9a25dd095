/** Runs the checks on the books of one period. They share their reads, and run side by side. */
import { addDays, addMonths, dayAt } from "../../core/day.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import { BOOKED_KINDS, type DocumentKind } from "../../core/toolsets.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readGuidance } from "../booking_accounts/read.ts";
import { type Books, early, once } from "../books.ts";
import { readDocuments } from "../documents/read.ts";
import { isInScope, isPosted } from "../ledger/posting.ts";
import { missingReverseCharge, missingVatIds } from "./abroad.ts";
import { auditBankLines } from "./bank_lines.ts";
import {
  duplicateInvoices,
  duplicateNumbers,
  duplicateVouchers,
  isGenerated,
} from "./duplicates.ts";
import { eInvoiceDuty } from "./e_invoices.ts";
import { type Dated, type Flaw, flawOf, isDated } from "./flaw.ts";
import { missingBills } from "./missing_bills.ts";
import { numberGaps } from "./number_gaps.ts";
import { smallBusinessFlaws } from "./small_business.ts";

type Check = (books: Books, period: Period) => Promise<Flaw[]>;

const DRAFT_DAYS = 30;
/** A monthly rhythm, a twin or a cancellation shows only in the months around the period. */
const MARGIN_MONTHS = 5;

function around(books: Books, period: Period, kind: DocumentKind): Promise<Dated[]> {
  return once(books, `audit:${kind}`, async () => {
    const from = addMonths(period.from, -MARGIN_MONTHS);
    const rows = await readDocuments(books, kind, {
      period: { from, to: addMonths(period.to, MARGIN_MONTHS) },
    });
    return rows.filter(isDated).filter(({ type }) => type !== "template");
  });
}

async function posted(books: Books, period: Period, ...kinds: DocumentKind[]): Promise<Dated[]> {
  return (await Promise.all(kinds.map((kind) => around(books, period, kind)))).flat().filter(
    isPosted,
  );
}

async function postedVouchers(books: Books, period: Period): Promise<Dated[]> {
  return (await posted(books, period, "voucher")).filter(({ date }) => inPeriod(date, period));
}

/** Read by status, since a fresh voucher draft has no date and lies in no period. */
function drafts(books: Books): Promise<Document[]> {
  return once(books, "audit:drafts", async () => {
    const lists = await Promise.all(
      BOOKED_KINDS.map((kind) => readDocuments(books, kind, { statuses: ["draft"] })),
    );
    return lists.flat().filter(({ type }) => type !== "template");
  });
}

function within(check: Check): Check {
  return async (books, period) =>
    (await check(books, period)).filter(({ date }) => inPeriod(date, period));
}

function bankLines(books: Books, period: Period): ReturnType<typeof auditBankLines> {
  return once(books, "audit:bank", () => auditBankLines(books, period, drafts(books)));
}

function eInvoices(books: Books, period: Period): ReturnType<typeof eInvoiceDuty> {
  return once(
    books,
    "audit:e-invoices",
    () => eInvoiceDuty(books, period, posted(books, period, "invoice", "credit_note", "voucher")),
  );
}

const gaps: Check = async (books, period) => {
  const [invoices, creditNotes, reminders] = await Promise.all([
    around(books, period, "invoice"),
    around(books, period, "credit_note"),
    readDocuments(books, "invoice", { type: "reminder" }),
  ]);
  const known = [...invoices, ...creditNotes, ...reminders];
  const suspected = numberGaps(known).filter(({ date }) => inPeriod(date, period));
  if (suspected.length === 0) return [];
  // An invoice with a far-off or mistyped date may hold the number.
  const outside = await Promise.all([
    { to: addDays(addMonths(period.from, -MARGIN_MONTHS), -1) },
    { from: addDays(addMonths(period.to, MARGIN_MONTHS), 1) },
  ].map((rest) => readDocuments(books, "invoice", { period: rest, lean: true })));
  return numberGaps([...known, ...outside.flat()]);
};

const oldDrafts: Check = async (books) =>
  (await drafts(books)).map((row) => flawOf(row, { date: row.date ?? dayAt(row.updated * 1000) }))
    .filter(({ date }) => date !== null && date < addDays(books.today, -DRAFT_DAYS));

function smallBusiness(books: Books, period: Period): ReturnType<typeof smallBusinessFlaws> {
  return once(books, "audit:§ 19", () => smallBusinessFlaws(books, period));
}

export const CHECKS = {
  small_business_limit: async (books, period) => (await smallBusiness(books, period)).lost,
  duplicate_voucher: within(async (books, period) =>
    duplicateVouchers(await around(books, period, "voucher"))
  ),
  duplicate_number: within(async (books, period) =>
    duplicateNumbers(await posted(books, period, "invoice", "credit_note"))
  ),
  reverse_charge: async (books, period) => {
    // The slowest of all its reads.
    early(readGuidance(books));
    return missingReverseCharge(books, await postedVouchers(books, period));
  },
  eu_vat_id: within(async (books, period) =>
    missingVatIds(books, await posted(books, period, "invoice", "voucher"))
  ),
  not_e_invoice: async (books, period) => (await eInvoices(books, period)).plain,
  missing_receipt: async (books, period) => (await bankLines(books, period)).unexplained,
  number_gap: within(gaps),
  duplicate_invoice: within(async (books, period) =>
    duplicateInvoices(await posted(books, period, "invoice", "credit_note"))
  ),
  // Payments of tax and private movements have no receipt, and a template's vouchers share one.
  missing_file: async (books, period) =>
    (await postedVouchers(books, period)).filter((row) =>
      !row.fileId && !isGenerated(row) && isInScope(row)
    ).map((row) => flawOf(row)),
  missing_bill: within(async (books, period) =>
    missingBills(await around(books, period, "voucher"), books.today)
  ),
  small_business_near: async (books, period) => (await smallBusiness(books, period)).near,
  e_invoice_duty: async (books, period) => (await eInvoices(books, period)).duty,
  unbooked_payment: async (books, period) => (await bankLines(books, period)).explained,
  old_draft: within(oldDrafts),
} satisfies Record<string, Check>;
export type CheckName = keyof typeof CHECKS;
