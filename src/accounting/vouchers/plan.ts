/** The one flow behind creating, changing and booking vouchers. It only reads. */
import type { Change } from "../../core/changes.ts";
import { UserError } from "../../core/errors.ts";
import type { Phrase } from "../../core/text.ts";
import type { Files } from "../../files/files.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import { readPaymentsOf } from "../documents/payments.ts";
import { hasPayments, refuseLockedPayments, refuseReset } from "../lifecycle/reset.ts";
import type { Booking, PaymentWish } from "../payments/allocate.ts";
import { payableOf } from "../payments/payable.ts";
import { planPayments } from "../payments/plan.ts";
import { accepted, type Each, mapEach } from "../problems.ts";
import {
  caseOf,
  type KnownCase,
  readMaterials,
  readRegime,
  refuseBookedTwin,
  refuseClaimedLine,
  withoutRepeats,
} from "./cases.ts";
import { changesOf } from "./changes.ts";
import { type Draft, draftOf } from "./draft.ts";
import { readFileHashes } from "./duplicates.ts";
import type { Surroundings } from "./facts.ts";
import { expectReceipts, readHistory, readPositionsOf } from "./history.ts";
import { invoiceWarnings, roleIn } from "./invoice_facts.ts";
import { askedPayment, payableAfter, repeatedPayments } from "./payments.ts";
import { readDirectory } from "./supplier.ts";
import type { VoucherWish } from "./wish.ts";

/** `draft` creates and changes drafts. `book` also finalizes, corrects and pays. */
export type Goal = "draft" | "book";

export interface VoucherPlan extends KnownCase {
  /** Names the voucher within the plan. */
  key: string;
  /** Unset if the voucher itself stays as it is. */
  draft?: Draft;
  changes: Change[];
  /** Whether the file is to be uploaded. */
  attach: boolean;
  bookings: Booking[];
  warnings: Phrase[];
}

type Unpaid = Omit<VoucherPlan, "bookings"> & { payments: PaymentWish[] };

interface Context extends Surroundings {
  goal: Goal;
  hashes: ReadonlyMap<string, string | undefined>;
  draft(voucher: KnownCase): Promise<Draft>;
}

function refuseIncomplete({ facts, material }: KnownCase, goal: Goal): void {
  const { wish, existing, source } = material;
  const needed = goal === "book"
    ? { supplier: facts.supplier.name, number: facts.number, date: facts.date }
    : existing
    ? {}
    : { supplier: facts.supplier.name, date: facts.date };
  const missing = Object.entries(needed).filter(([, value]) => !value).map(([name]) => name);
  if (missing.length > 0) {
    const unnumbered = missing.includes("number")
      ? " If it has no number, use its date and time."
      : "";
    throw new UserError(`Pass ${missing.join(", ")}, as the receipt has it.${unnumbered}`);
  }
  if (
    !source && (wish.paidOn || wish.paidAmount || wish.difference) &&
    !(existing && hasPayments(existing))
  ) {
    throw new UserError("Pass transaction or bankAccount: where the payment moved.");
  }
}

/** A finalized voucher stays as it is and takes the payment, unless it has that already. */
async function paymentsOnly(
  books: Books,
  voucher: KnownCase,
  existing: Document,
): Promise<PaymentWish[]> {
  const { source } = voucher.material;
  if (!source) return [];
  if (!hasPayments(existing)) return [askedPayment(voucher, payableOf(existing))];
  const made = source.log.some(({ kind, documentId }) =>
    kind === "voucher" && documentId === existing.id
  );
  // Found by chance, it may have been paid by an earlier run of this very call.
  if (made || (voucher.recognized && (existing.status === "paid" || !source.line))) return [];
  if (existing.status !== "paid") {
    return [askedPayment(voucher, payableOf(existing, await readPaymentsOf(books, existing)))];
  }
  throw new UserError(
    "It is paid already, and not by this line. Remove that payment with sevdesk_document_reset.",
  );
}

async function paymentsAfter(
  books: Books,
  voucher: KnownCase,
  key: string,
  { euros }: Draft,
): Promise<PaymentWish[]> {
  const { existing, source } = voucher.material;
  const paid = existing && hasPayments(existing) ? existing : undefined;
  if (!source && !paid) return [];
  const released: Payment[] = paid ? await readPaymentsOf(books, paid) : [];
  const payable = payableAfter(voucher, key, euros ?? 0);
  return paid && !source
    ? await repeatedPayments(books, voucher, paid, payable, released)
    : [askedPayment(voucher, payable, released)];
}

function warningsOf(
  { material, facts }: KnownCase,
  draft: Draft,
  books: Books,
  { company }: Context,
): Phrase[] {
  const { receipt, wish } = material;
  const invoice = receipt?.result.invoice;
  const taxed = invoice?.tax || wish.positions?.some(({ taxRate }) => taxRate > 0);
  return [
    ...invoice ? invoiceWarnings(invoice, roleIn(invoice, company), facts.supplier.contact) : [],
    ...taxed && draft.rule?.name === "no_input_vat" && !company.smallBusiness
      ? [{
        en: "Its VAT is not deducted, and booked as a cost.",
        de: "Die Steuer wird nicht abgezogen, sondern als Aufwand gebucht.",
      }]
      : [],
    ...draft.warnings ?? [],
    ...(facts.date ?? "") > books.today
      ? [{ en: "Its date is in the future.", de: "Das Belegdatum liegt in der Zukunft." }]
      : [],
  ];
}

async function planOne(
  books: Books,
  voucher: KnownCase,
  index: number,
  context: Context,
): Promise<Unpaid> {
  const { existing, receipt } = voucher.material;
  const key = existing ? `voucher:${existing.id}` : `new voucher:${index + 1}`;
  const final = existing && existing.status !== "draft" ? existing : undefined;
  const unchanged = async (): Promise<Unpaid> => ({
    ...voucher,
    key,
    changes: [],
    attach: false,
    warnings: [],
    payments: final ? await paymentsOnly(books, voucher, final) : [],
  });
  if (voucher.recognized && (final || context.goal === "draft")) return await unchanged();
  if (final && context.goal === "draft") {
    throw new UserError(
      `It is ${final.status}, not a draft. Correct it with sevdesk_voucher_book.`,
    );
  }
  refuseIncomplete(voucher, context.goal);
  if (context.goal === "book") refuseBookedTwin(voucher, context);
  const [draft] = await Promise.all([context.draft(voucher), refuseClaimedLine(books, voucher)]);
  const changes = existing ? changesOf(existing, draft) : [];
  const attach = receipt !== undefined &&
    context.hashes.get(existing?.id ?? "") !== receipt.sha256 &&
    !(voucher.recognized && existing?.fileId);
  if (existing && attach) {
    changes.push({
      field: "file",
      old: existing.fileId && `file ${existing.fileId}`,
      new: receipt.file,
    });
  }
  if (existing && changes.length === 0 && (final || context.goal === "draft")) {
    return await unchanged();
  }
  if (final) {
    refuseReset(final, "draft");
    await refuseLockedPayments(books, final, 1);
  }
  const payments = await paymentsAfter(books, voucher, key, draft);
  return {
    ...voucher,
    key,
    draft,
    changes,
    attach,
    payments,
    warnings: warningsOf(voucher, draft, books, context),
  };
}

export async function planVouchers(
  books: Books & { files: Files },
  wishes: VoucherWish[],
  goal: Goal,
): Promise<Each<VoucherPlan>> {
  expectReceipts(books);
  const [materials, company, regime, directory] = await Promise.all([
    readMaterials(books, wishes),
    readCompany(books),
    readRegime(books),
    readDirectory(books),
  ]);
  const given = accepted(materials);
  const history = await readHistory(
    books,
    given.map(({ wish, receipt, source }) =>
      wish.date ?? receipt?.result.invoice?.issueDate ?? source?.line?.date
    ),
  );
  const around = { company, directory, history };
  const hashes = await readFileHashes(
    books,
    history,
    given.flatMap(({ existing, receipt }) => !existing && receipt || []),
    given.flatMap(({ existing, receipt }) => receipt && existing || []),
  );
  const cases = withoutRepeats(
    await mapEach(materials, (material) => caseOf(material, around, hashes)),
    goal === "book",
  );
  const positionsOf = await readPositionsOf(
    books,
    accepted(cases).flatMap(({ material, precedents }) =>
      precedents.concat(material.existing ?? [])
    ),
  );
  const draft = (voucher: KnownCase): Promise<Draft> =>
    draftOf(books, voucher, { final: goal === "book", regime, positionsOf });
  const unpaid = await mapEach(
    cases,
    (voucher, index) => planOne(books, voucher, index, { ...around, goal, hashes, draft }),
  );
  const asked = accepted(unpaid).flatMap(({ payments }) => payments);
  const bookings = await planPayments(books, asked);
  return mapEach(unpaid, ({ payments, ...plan }) => ({
    ...plan,
    bookings: payments.map((payment) => {
      const booking = bookings[asked.indexOf(payment)];
      if (booking === undefined || booking instanceof UserError) throw booking;
      return booking;
    }),
  }));
}
