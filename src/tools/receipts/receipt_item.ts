/** One file in the result of `receipt_parse`. */
import type { PaidBy } from "../../accounting/vouchers/bank_lines.ts";
import type { Review } from "../../accounting/vouchers/review.ts";
import { unlessEmpty } from "../../core/collections.ts";
import type { JsonObject } from "../../core/json.ts";
import { type Cents, formatMoney, toCents } from "../../core/money.ts";
import { truncate } from "../../core/text.ts";
import type { Parsed } from "../../files/files.ts";
import type { EInvoice } from "../../files/receipt/e_invoice.ts";
import type { Receipt } from "../../files/receipt/parse.ts";

const money = (amount: Cents | null): string | null => amount === null ? null : formatMoney(amount);

function invoiceFields(invoice: EInvoice): JsonObject {
  const { number, typeCode, issueDate, currency, seller, vat, lineCount } = invoice;
  return {
    invoice: {
      number,
      typeCode,
      issueDate,
      currency,
      sellerName: seller.name,
      net: money(invoice.net),
      tax: money(invoice.tax),
      gross: money(invoice.gross),
      payable: money(invoice.payable),
      vat: vat.slice(0, 20).map(({ category, rate, base, tax }) => ({
        category,
        rate: rate === null ? null : formatMoney(toCents(rate)),
        base: money(base),
        tax: money(tax),
      })),
      lineCount,
    },
    sellerVatId: seller.vatId ?? undefined,
    iban: invoice.iban ?? undefined,
    dueDate: invoice.dueDate ?? undefined,
    skonto: invoice.skonto ? { ...invoice.skonto } : undefined,
    subject: invoice.subject ?? undefined,
  };
}

/** Sender and number stand at the top of a receipt, and the totals at its end. */
function textFields({ text, pages }: Receipt, chars: number): JsonObject {
  if (!text) return { pages };
  if (text.length <= chars) return { pages, text };
  const [head, tail] = [text.slice(0, chars / 2), text.slice(-chars / 2)];
  return { pages, text: `${head}\n[…]\n${tail}`.toWellFormed(), textCut: true };
}

function lineFields({ line: { transaction }, confidence }: PaidBy): JsonObject {
  const { id, date, amount, name } = transaction;
  const who = confidence === "certain" ? undefined : truncate(name ?? "", 40);
  return { id, date, amount: formatMoney(amount), name: who, confidence };
}

/** One element of `vouchers` for `voucher_book`, wherever there is something to book. */
function proposalOf(file: string, review: Review, exact: boolean): JsonObject | undefined {
  const { standing, voucher, supplier, account, rule, paidBy } = review;
  const payment = paidBy && paidBy.confidence !== "possible" && {
    transaction: paidBy.line.transaction.id,
    paidAmount: paidBy.share && formatMoney(paidBy.share),
    difference: paidBy.difference,
  };
  if (standing === "in_books" && voucher?.status !== "draft") {
    return payment ? { voucher: `id:${voucher?.id}`, ...payment } : undefined;
  }
  if (standing === "in_books") return { voucher: `id:${voucher?.id}`, file, ...payment };
  if (standing !== "new" && standing !== "other_company") return undefined;
  return {
    file,
    // An e-invoice names its supplier to `voucher_book` as it does here.
    supplier: supplier.contact
      ? `id:${supplier.contact.id}`
      : exact
      ? undefined
      : supplier.name ?? undefined,
    account: account?.key,
    taxRule: rule?.name,
    ...payment,
  };
}

function reviewFields({ file, result }: Parsed<Receipt>, review: Review): JsonObject {
  const { standing, voucher, sameAs, paidBy, missing, supplier, account } = review;
  const proposal = proposalOf(file, review, result.invoice !== undefined);
  const fresh = proposal && !voucher;
  return {
    status: standing,
    addressedTo: standing === "other_company" ? result.invoice?.buyer.name : undefined,
    voucher: voucher && { id: voucher.id, number: voucher.number, status: voucher.status },
    sameAs,
    supplierName: fresh && supplier.name !== result.invoice?.seller.name
      ? supplier.name ?? undefined
      : undefined,
    accountName: fresh ? account?.name : undefined,
    bankLine: paidBy && lineFields(paidBy),
    ...standing === "other_company"
      ? { proposalIfOurs: { ...proposal, force: true } }
      : { proposal },
    missing: fresh && missing.length > 0 ? missing : undefined,
  };
}

export function receiptItem(
  receipt: Parsed<Receipt>,
  review: Review | undefined,
  textChars: number,
  notes: readonly string[],
): JsonObject {
  const { invoice, xmlProblem } = receipt.result;
  const settled = review?.standing === "copy" ||
    (review?.standing === "in_books" && review.voucher?.status !== "draft");
  const warnings = [
    ...xmlProblem ? [`Read as a plain PDF, since ${xmlProblem}`] : [],
    ...notes,
    ...settled ? [] : review?.warnings ?? [],
  ];
  return {
    file: receipt.file,
    ...invoice ? invoiceFields(invoice) : textFields(receipt.result, textChars),
    ...review && reviewFields(receipt, review),
    warnings: unlessEmpty(warnings),
  };
}
