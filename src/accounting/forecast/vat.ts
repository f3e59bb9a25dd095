/** The VAT prepayments that fall due. */
import type { Day } from "../../core/day.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import { formatPeriod } from "../../core/period.ts";
import type { TaxProfile } from "../../core/settings.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import type { Books } from "../books.ts";
import { paymentSign } from "../open_items/amount.ts";
import { readOpenDocuments } from "../open_items/documents.ts";
import { taxRuleName } from "../tax/rules.ts";
import { periodsDue } from "../vat/deadlines.ts";
import { readVatPayable } from "../vat/return.ts";
import type { Flow } from "./flow.ts";

/** The return cuts its bases to whole euros, and the books move on after it is filed. */
function isAbout(amount: Cents, payable: Cents): boolean {
  return Math.abs(amount - payable) <= Math.max(200, Math.abs(payable) * 0.05);
}

/** What was paid to the tax office, or waits as a voucher and so is among the payables. */
async function readCovered(
  books: Books,
  recent: Promise<Transaction[]>,
): Promise<{ date: Day | null; amount: Cents }[]> {
  const [lines, open] = await Promise.all([recent, readOpenDocuments(books)]);
  const vouchers = open.map(({ document }) => document).filter((row) =>
    taxRuleName(row) === "vat_payment"
  );
  return [
    ...lines.filter(isVatPayment).map(({ date, amount }) => ({ date, amount: -amount })),
    ...vouchers.map((row) => ({ date: row.date, amount: -paymentSign(row) * row.gross })),
  ];
}

export function isVatPayment({ name, purpose }: Transaction): boolean {
  return /finanzamt|finanzkasse|hauptkasse|bundeskasse|^fa /i.test(name ?? "") &&
    /umsatzst|\bust(?:va)?\b|ums\.? ?st/i.test(purpose ?? "");
}

export async function readVatFlows(
  books: Books,
  until: Day,
  recent: Promise<Transaction[]>,
): Promise<Flow[]> {
  const flows = await Promise.all(
    periodsDue(books.tax, books.today, until).map(async ({ period, deadline }): Promise<Flow[]> => {
      const [bases, covered] = await Promise.all([
        readVatPayable(books, period),
        readCovered(books, recent),
      ]);
      const paid = covered.some(({ date, amount }) =>
        (date ?? "") >= period.to && bases.some(({ payable }) => isAbout(amount, payable))
      );
      const [higher, lower] = bases.toSorted((a, b) => b.payable - a.payable);
      if (paid || !higher || higher.payable === 0) return [];
      const other = lower && lower.payable !== higher.payable
        ? `; ${lower.basis}: ${formatMoney(-lower.payable)}`
        : "";
      const note = `${formatPeriod(period)}${
        period.to < books.today ? "" : " so far"
      }, ${higher.basis}${other}`;
      return [{ source: "vat", date: deadline, amount: -higher.payable, name: "Finanzamt", note }];
    }),
  );
  return flows.flat();
}

/** What the forecast had to assume about VAT. */
export function vatAssumptions(
  { filingPeriod, deadlineExtension, vatBasis }: TaxProfile,
): string[] {
  if (filingPeriod === "yearly") return ["The VAT of the annual return is not included."];
  const assumed = [
    !filingPeriod && "quarterly filing",
    deadlineExtension === undefined && "no Dauerfristverlängerung",
    !vatBasis && "the higher of accrual and cash basis",
  ].filter(Boolean);
  return [
    ...assumed.length > 0
      ? [`The tax profile is not set, so VAT assumes ${assumed.join(", ")}.`]
      : [],
    ...filingPeriod === "monthly" && deadlineExtension
      ? ["The special VAT prepayment of 10 February is not included."]
      : [],
  ];
}
