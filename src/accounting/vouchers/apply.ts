/** Carries out one voucher's plan: upload, reset, save, pay, and read back. */
import { orProblem, UserError } from "../../core/errors.ts";
import { fileTypeOf } from "../../core/file_type.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import { safeFileName } from "../../core/text.ts";
import type { Files } from "../../files/files.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import {
  savedVoucherId,
  saveVoucherRequest,
  uploadedName,
  uploadRequest,
  type VoucherSave,
} from "../../sevdesk/writes/vouchers.ts";
import type { Books } from "../books.ts";
import { readPositions, rereadDocument } from "../documents/find.ts";
import { readDocuments } from "../documents/read.ts";
import { resetDocument } from "../lifecycle/reset.ts";
import { openAmount } from "../open_items/amount.ts";
import type { Booking } from "../payments/allocate.ts";
import { bookPayment } from "../payments/book.ts";
import { openAfter } from "../payments/preview.ts";
import type { BookSteps, Outcome } from "../steps.ts";
import { headerChanges } from "./changes.ts";

/** sevDesk may round a rate, and converts each position by itself. */
const CONVERSION_SLACK = { share: 0.005, cents: 5 };

export interface VoucherWork {
  /** The voucher as it was when the plan was made. */
  before?: Pick<Document, "kind" | "id" | "status" | "paid" | "fileId">;
  upload?: { file: string; sha256: string };
  save?: VoucherSave;
  /** In the voucher's currency. */
  total: Cents;
  /** No other voucher looks like it, so finding one that does proves the save. */
  unique: boolean;
  bookings: Booking[];
}

type Steps = BookSteps & { call: { files: Files } };

async function upload(steps: Steps, file: string, sha256: string): Promise<string> {
  const content = await orProblem(() => steps.call.files.read(file, sha256));
  return steps.run({
    name: "upload",
    // Asked for only if the step is still to send: a resumed item no longer needs its file.
    get request() {
      if (content instanceof UserError) throw content;
      const { type, extension } = fileTypeOf(content.bytes);
      const name = safeFileName(file.replace(/^.*[/:]|\.[^./]*$/g, ""), extension);
      return uploadRequest(new File([content.bytes], name, { type }));
    },
    result: uploadedName,
    check: "An upload alone changes no books: call again with a new idempotencyKey.",
  });
}

function isAsSaved(voucher: Document, { header, final }: VoucherSave, total: Cents): boolean {
  return headerChanges(voucher, header).length === 0 && ownGross(voucher) === total &&
    (voucher.status !== "draft") === final;
}

async function proveSave(
  books: Books,
  work: VoucherWork,
  save: VoucherSave,
  isTaken: (id: string) => boolean,
): Promise<string | undefined> {
  const { before, upload, total, unique } = work;
  if (before) {
    const [now, positions] = await Promise.all([
      rereadDocument(books, before),
      readPositions(books, before),
    ]);
    const replaced = !positions.some(({ id }) => save.positions?.replaced.includes(id));
    const attached = !upload || now.fileId !== before.fileId;
    return isAsSaved(now, save, total) && replaced && attached ? now.id : undefined;
  }
  const { date } = save.header;
  if (!unique || !date) return undefined;
  const sameDay = await readDocuments(books, "voucher", { period: { from: date, to: date } });
  const [only, ...others] = sameDay.filter((voucher) =>
    voucher.type !== "template" && !isTaken(voucher.id) && isAsSaved(voucher, save, total)
  );
  return others.length === 0 ? only?.id : undefined;
}

/** Fits the payment of a foreign voucher to the EUR total that sevDesk has worked out. */
function converted(booking: Booking, { gross }: Document): Booking {
  const open = Math.abs(gross);
  if (open === booking.open) return booking;
  const { share, cents } = CONVERSION_SLACK;
  if (Math.abs(open - booking.open) > cents + booking.open * share) {
    throw new UserError(
      `It is saved and left unpaid: sevDesk values it at ${formatMoney(open)} EUR, not the ` +
        `approved ${formatMoney(booking.open)}. Check it, then pay with sevdesk_payment_book.`,
    );
  }
  const amount = Math.min(booking.amount, open);
  const closes = amount < open && openAfter(booking) === 0;
  const difference = booking.type === "full" || booking.type === "none" ? "currency" : booking.type;
  return { ...booking, open, amount, type: closes ? difference : "none" };
}

export function outcomeOf(voucher: Document): Outcome {
  const { id, number, status, gross } = voucher;
  const open = openAmount(voucher);
  return {
    id,
    number,
    status,
    gross: formatMoney(gross),
    open: open ? formatMoney(open) : undefined,
    webUrl: documentUrl(voucher),
  };
}

async function saveVoucher(steps: Steps, work: VoucherWork, save: VoucherSave): Promise<string> {
  // First, so that a file that has changed or is refused stops the item before the books move.
  const filename = work.upload && await upload(steps, work.upload.file, work.upload.sha256);
  if (work.before && work.before.status !== "draft") {
    await resetDocument(steps, work.before, "draft");
    steps.note({ id: work.before.id, status: "draft" });
  }
  const id = await steps.run({
    name: "save",
    request: saveVoucherRequest(save, filename),
    result: savedVoucherId,
    prove: (isTaken) => proveSave(steps.call, work, save, isTaken),
    check: `Look for ${save.header.number ?? save.header.contactName} with sevdesk_voucher_list.`,
  });
  steps.note({ id, status: save.final ? "open" : "draft" });
  return id;
}

function checkSaved(voucher: Document, { total, upload }: VoucherWork): void {
  const fault = ownGross(voucher) !== total
    ? `its total is ${formatMoney(ownGross(voucher))}, not ${formatMoney(total)}`
    : upload && !voucher.fileId && "its file is missing";
  if (fault) {
    throw new UserError(`Voucher ${voucher.id} is saved, but ${fault}. Check it in sevDesk.`);
  }
}

export async function applyVoucher(work: VoucherWork, steps: Steps): Promise<Outcome> {
  const { save, before, bookings } = work;
  const id = save ? await saveVoucher(steps, work, save) : before?.id ?? "";
  const target = { kind: "voucher", id } as const;
  for (const [index, planned] of bookings.entries()) {
    const booking = save && planned.payable.foreign
      ? converted(planned, await rereadDocument(steps.call, target))
      : planned;
    await bookPayment(steps, target, booking, `pay ${index + 1}`);
  }
  const voucher = await rereadDocument(steps.call, target);
  steps.note(outcomeOf(voucher));
  checkSaved(voucher, work);
  return outcomeOf(voucher);
}
