/** `saveVoucher`, and the plain PUT of a header. */
import * as z from "zod";
import { lowestIdFirst } from "../../../core/collections.ts";
import { type Books, remove } from "../../books/books.ts";
import { addDraft, editDocument, isDraft, newPosition } from "../../books/documents.ts";
import { finalize } from "../../books/lifecycle.ts";
import { attachFile } from "../../books/records.ts";
import { recalculate } from "../../books/sums.ts";
import type { Document, Position } from "../../ledger.ts";
import { BOOKING_ACCOUNTS } from "../../tables/accounts.ts";
import { KINDS } from "../../tables/kinds.ts";
import { cents, entry, flag, number, parse, ref, requireKeys, text } from "../body.ts";
import { type Header, headerFields, readHeader } from "../document_body.ts";
import { type Answer, type Context, refuseIf, type Routes } from "../exchange.ts";
import { checkTaxes, refuseLocked } from "../validation.ts";
import { saved, writtenDocument } from "./saved.ts";
import { documentOf, onDocuments } from "./target.ts";

const OPEN = KINDS.voucher.open;
const LEGACY_ACCOUNTS = BOOKING_ACCOUNTS.map((account) => ({ ...account, id: account.legacyId }));

const positionSchema = z.object({
  id: text.nullish(),
  accountDatev: entry("AccountDatev", BOOKING_ACCOUNTS).nullish(),
  accountingType: entry("AccountingType", LEGACY_ACCOUNTS).nullish(),
  taxRate: number,
  net: flag,
  sumNet: cents.nullish(),
  sumGross: cents.nullish(),
  isAsset: flag.nullish(),
  comment: text.nullish(),
});

const bodySchema = z.object({
  voucher: z.unknown(),
  voucherPosSave: z.array(positionSchema).nullish(),
  voucherPosDelete: z.array(ref("VoucherPos")).nullish(),
  filename: text.nullish(),
});

function positionFields(row: z.output<typeof positionSchema>, books: Books): Partial<Position> {
  const current = books.ledger.company.system === "2.0" ? row.accountDatev : undefined;
  const account = current ?? row.accountingType;
  refuseIf(!account, 422, null, "A position needs a booking account");
  return {
    id: row.id ?? undefined,
    name: row.comment ?? null,
    price: (row.net ? row.sumNet : row.sumGross) ?? 0,
    taxRate: row.taxRate,
    account: account?.number,
    legacy: !current,
    isAsset: row.isAsset ?? false,
  };
}

function checkHeader(header: Header, old?: Document): void {
  refuseIf(old && !isDraft(old), 400, 90400, "Only a draft can be edited");
  refuseIf(![50, OPEN].includes(header.status ?? 50), 422, null, "The status must be 50 or 100");
  if (old) return;
  requireKeys(header, ["status", "voucherType", "creditDebit"]);
  requireKeys(header, [header.taxType ? "taxType" : "taxRule"]);
  const hasRate = header.propertyExchangeRate || header.propertyForeignCurrencyDeadline;
  refuseIf(
    (header.currency ?? "EUR") !== "EUR" && !hasRate,
    422,
    null,
    "An exchange rate is missing",
  );
}

/** The totals come from the positions of this call alone, even if others stay on the voucher. */
function savePositions(books: Books, voucher: Document, sent: Partial<Position>[]): void {
  const others = voucher.positions.filter((old) => !sent.some(({ id }) => id === old.id));
  voucher.positions = sent.map((fields) => {
    const position = newPosition(books, voucher, fields);
    return { ...position, id: fields.id ?? position.id };
  });
  recalculate(voucher);
  voucher.positions = [...others, ...voucher.positions].sort(lowestIdFirst);
}

function save(context: Context): Answer {
  const { books } = context;
  const { ledger } = books;
  const body = parse(bodySchema, context.body);
  const header = readHeader(body.voucher);
  const old = header.id ? documentOf(context, "voucher", header.id) : undefined;
  checkHeader(header, old);
  const [showNet, otherMode] = new Set(body.voucherPosSave?.map(({ net }) => net));
  refuseIf(otherMode !== undefined, 422, null, "All positions must be net, or all gross");
  const sent = body.voucherPosSave?.map((row) => positionFields(row, books)) ?? [];
  const kept = old?.positions.filter(({ id }) => !body.voucherPosDelete?.includes(id)) ?? [];
  const fields = {
    ...headerFields("voucher", header, ledger, old),
    showNet: showNet ?? old?.showNet ?? true,
  };
  const upload = ledger.uploads.find(({ name }) => name === body.filename);
  refuseIf(body.filename && !upload, 400, null, "The temporary file was not found");
  if (header.status === OPEN) {
    const next = { side: "expense" as const, taxRule: 9, taxType: null, ...old, ...fields };
    refuseIf(!next.number, 422, null, "description is required");
    refuseIf([18, 19, 20, 21].includes(next.taxRule), 422, 7100, "This rule is not for vouchers");
    const stays = kept.filter((position) => !sent.some(({ id }) => id === position.id));
    checkTaxes({ ...next, positions: [...stays, ...sent] }, ledger.company);
  }

  if (old && (header.propertyExchangeRate || header.propertyForeignCurrencyDeadline)) {
    // The stored amounts, already in EUR, are taken for foreign ones and converted again.
    for (const position of kept) position.price = old.showNet ? position.net : position.gross;
  }
  const voucher = old
    ? editDocument(books, Object.assign(old, { positions: kept }), fields)
    : addDraft(books, "voucher", fields);
  if (sent.length > 0) savePositions(books, voucher, sent);
  if (upload) {
    remove(ledger.files, ({ id }) => id === voucher.fileId);
    remove(ledger.uploads, (file) => file === upload);
    attachFile(books, voucher, upload);
  }
  if (header.status === OPEN) finalize(books, voucher);
  return saved(context, voucher);
}

export const SAVE_VOUCHER_ROUTES: Routes = {
  "POST /Voucher/Factory/saveVoucher": save,
  ...onDocuments(["voucher"], {
    PUT: (voucher, context) => {
      const header = readHeader(context.body);
      refuseLocked(voucher);
      refuseIf(header.status, 422, null, "The status cannot be changed here");
      checkHeader(header, voucher);
      const { books } = context;
      editDocument(books, voucher, headerFields("voucher", header, books.ledger, voucher));
      return writtenDocument(context, voucher);
    },
  }),
};
