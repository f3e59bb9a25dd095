import * as z from "zod";
import { type Review, reviewReceipts } from "../../accounting/vouchers/review.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { truncate } from "../../core/text.ts";
import type { Parsed } from "../../files/files.ts";
import type { Receipt } from "../../files/receipt/parse.ts";
import type { Call } from "../call.ts";
import { text } from "../fields.ts";
import { fitting } from "../fitting.ts";
import { idKey, openPager, type Order, pageOf, pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";
import { receiptItem } from "./receipt_item.ts";
import { pictureNotes, showPictures, withinPictureLimit } from "./receipt_pictures.ts";

/** As many files are read per call. Those whose result does not fit are left to the next. */
const PAGE_FILES = 50;
/** Leaves room for the rest of the result, and for the text form's longer line breaks. */
const PAGE_CHARS = 44_000;
/** The longest of these that lets the page hold all its files is what each PDF's text may take. */
const TEXT_CHARS = [30_000, 12_000, 6000, 3000, 2000, 1400, 1000];

interface Entry {
  /** The argument that it came from. */
  position: number;
  file: string;
  problem?: UserError;
}

const AS_NAMED: Order<Entry> = {
  key: ({ position, file }) => `${idKey(`${position}`)} ${file.slice(0, 380)}`,
};

async function entriesOf(call: Call, names: readonly string[]): Promise<Entry[]> {
  const entries = await Promise.all(names.map(async (name, position): Promise<Entry[]> => {
    const files = await orProblem(() => call.files.list(name));
    if (files instanceof UserError) return [{ position, file: name, problem: files }];
    return files.map((file) => ({ position, file }));
  }));
  return [...Map.groupBy(entries.flat(), ({ file }) => file).values()].flatMap((same) =>
    same.slice(0, 1)
  );
}

/** Reading needs no sevDesk, so its failure leaves the receipts unchecked but readable. */
async function reviewsOf(call: Call, receipts: Parsed<Receipt>[]): Promise<Review[] | UserError> {
  if (receipts.length === 0) return [];
  const withBank = call.server.toolsets.includes("banking");
  const reviews = await orProblem(() => reviewReceipts(call, receipts, withBank));
  call.signal.throwIfAborted();
  return reviews;
}

async function uploadFields(call: Call): Promise<JsonObject> {
  const uploadUrl = await call.uploadUrl();
  const hints = [
    uploadUrl && "A file in the chat never reaches this server: give the person uploadUrl, " +
      "then call again without files.",
    call.company.inputDir
      ? `For the input folder (${call.company.inputDir}) pass files ["."].`
      : !uploadUrl && "This server can offer no upload page. Set SEVDESK_INPUT_DIR to a folder.",
  ];
  return { uploadUrl, next: hints.filter(Boolean).join(" ") };
}

export const tool = readTool({
  name: "sevdesk_receipt_parse",
  title: "Read receipts",
  toolset: "vouchers",
  description: "Reads receipts (Belege): XRechnung and ZUGFeRD exactly, other PDFs as text, " +
    "photos as images. Says if each is booked already and proposes account, tax rule and bank " +
    "line. Without files: an upload link and the uploads. For booked ones use " +
    "sevdesk_voucher_list.",
  input: z.object({
    files: z.array(text(1000)).max(200).optional()
      .describe('Files or folders in the input folder; "." for all'),
    cursor: pagingFields.cursor,
  }),
  async run(args, call) {
    const named = args.files?.length ? args.files : undefined;
    const [entries, pager] = await Promise.all([
      entriesOf(call, named ?? await call.files.uploads()),
      openPager(call, "receipts", { ...args, limit: PAGE_FILES }),
    ]);
    const read = await Promise.all(
      pageOf(entries, pager, AS_NAMED).rows.map(async ({ file, problem }) => ({
        file,
        receipt: problem ??
          await orProblem(() => call.files.parse("receipt", file, { text: true })),
      })),
    );
    // With nothing else to report, the one file's refusal is the call's.
    const [first] = read;
    if (named && entries.length === 1 && first?.receipt instanceof UserError) throw first.receipt;
    const receipts = read.flatMap(({ receipt }) => receipt instanceof UserError ? [] : receipt);
    const reviews = await reviewsOf(call, receipts);
    const reviewOf = (receipt: Parsed<Receipt>): Review | undefined =>
      reviews instanceof UserError ? undefined : reviews[receipts.indexOf(receipt)];
    const pages = TEXT_CHARS.map((chars) =>
      fitting(
        read.map(({ file, receipt }) =>
          receipt instanceof UserError
            ? { file, error: truncate(receipt.message, 1500) }
            : receiptItem(receipt, reviewOf(receipt), chars, pictureNotes(receipt.result))
        ),
        PAGE_CHARS,
      )
    );
    const most = Math.max(...pages.map((page) => page.length));
    const count = Math.min(most, withinPictureLimit(read.map(({ receipt }) => receipt)));
    const items = (pages.find((page) => page.length >= count) ?? []).slice(0, count);
    const shown = await showPictures(call, read.slice(0, count).map(({ receipt }) => receipt));
    return {
      ...named ? {} : await uploadFields(call),
      items: items.map((item, index) => ({ ...item, ...shown[index] })),
      ...pageOf(entries, { ...pager, limit: Math.max(1, count) }, AS_NAMED).paging,
      warnings: [
        ...reviews instanceof UserError
          ? [`Not checked against the books. ${reviews.message}`]
          : [],
        ...items.some(({ textCut }) => textCut)
          ? ["Where textCut is set, name that file alone for all of its text."]
          : [],
      ],
    };
  },
});
