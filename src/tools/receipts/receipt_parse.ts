import * as z from "zod";
import { early } from "../../accounting/books.ts";
import { shareReads } from "../../accounting/further_pages.ts";
import { accepted } from "../../accounting/problems.ts";
import { expectReview, type Review, reviewReceipts } from "../../accounting/vouchers/review.ts";
import { unlessEmpty } from "../../core/collections.ts";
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
const PAGE_FILES = 60;
/** Leaves room for the rest of the result. */
const PAGE_CHARS = 46_000;
/** Texts are shortened step by step until a month's receipts fit one page. */
const TEXT_CHARS = [20_000, 12_000, 6000, 3000, 2000, 1400, 1000, 800, 600];
const MONTH_FILES = 30;

interface Entry {
  /** The argument that it came from. */
  position: number;
  file: string;
  problem?: UserError;
}

interface Read {
  file: string;
  receipt: Parsed<Receipt> | UserError;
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

async function readEntries(call: Call, entries: readonly Entry[]): Promise<Read[]> {
  const names = entries.filter(({ problem }) => !problem).map(({ file }) => file);
  const receipts = names.length > 0 ? await call.files.receipts(names) : [];
  return entries.flatMap(({ file, problem }) => {
    const receipt = problem ?? receipts.shift();
    return receipt ? { file, receipt } : [];
  });
}

const withBank = (call: Call): boolean => call.server.toolsets.includes("banking");

/** Reading needs no sevDesk, so its failure leaves the receipts unchecked but readable. */
async function reviewAll(
  call: Call,
  reads: readonly Read[],
): Promise<{ reviews: Map<string, Review | undefined>; failure?: string }> {
  const receipts = accepted(reads.map(({ receipt }) => receipt));
  const found = await orProblem(() =>
    receipts.length > 0 ? reviewReceipts(call, receipts, withBank(call)) : []
  );
  call.signal.throwIfAborted();
  if (found instanceof UserError) {
    return { reviews: new Map(), failure: `Not checked against the books. ${found.message}` };
  }
  return { reviews: new Map(receipts.map(({ file }, index) => [file, found[index]])) };
}

/** The items of as many leading files as one answer holds. */
async function itemsOf(
  call: Call,
  reads: readonly Read[],
  reviews: Map<string, Review | undefined>,
): Promise<JsonObject[]> {
  const shown = reads.slice(0, withinPictureLimit(reads.map(({ receipt }) => receipt)));
  let items: JsonObject[] = [];
  for (const chars of TEXT_CHARS) {
    const all = shown.map(({ file, receipt }) =>
      receipt instanceof UserError
        ? { file, error: truncate(receipt.message, 1500) }
        : receiptItem(receipt, reviews.get(receipt.file), chars, pictureNotes(receipt.result))
    );
    items = fitting(all, PAGE_CHARS);
    if (items.length >= Math.min(shown.length, MONTH_FILES)) break;
  }
  const pictures = await showPictures(
    call,
    shown.slice(0, items.length).map(({ receipt }) => receipt),
  );
  return items.map((item, index) => ({ ...item, ...pictures[index] }));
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
  description: "Reads (extract data from) a receipt, an incoming e-invoice or a folder of " +
    "receipts: XRechnung and ZUGFeRD exactly, other PDFs as text, a photo or scan as an image. " +
    "Says if each is booked already and proposes account, tax rule and bank line. Without files: " +
    "an upload link and the uploads. For booked ones use sevdesk_voucher_list. Deutsch: Beleg, " +
    "Belege, E-Rechnung, Datei, Dateien, Ordner lesen (lies), auslesen, einlesen, hochladen, " +
    "Foto, Scan, gescannt, Kassenbon, Kassenzettel, Quittung, erkennen.",
  input: z.object({
    files: z.array(text(1000)).max(200).optional()
      .describe('Files or folders in the input folder; "." for all'),
    cursor: pagingFields.cursor,
  }),
  async run(args, call) {
    const named = args.files?.length ? args.files : undefined;
    const pager = openPager(call, "receipts", { ...args, limit: PAGE_FILES });
    const entries = await entriesOf(call, named ?? await call.files.uploads());
    const { rows } = pageOf(entries, { ...pager, limit: 2 * PAGE_FILES }, AS_NAMED);
    const reading = readEntries(call, rows.slice(0, PAGE_FILES));
    // The next page is parsed while this one is checked and answered.
    early(readEntries(call, rows.slice(PAGE_FILES)));
    const keepReads = shareReads(call, pager.cursorAt(""), pager.after !== undefined);
    if (entries.some(({ problem }) => !problem)) expectReview(call, withBank(call));
    const reads = await reading;
    // With nothing else to report, the one file's refusal is the call's.
    const [first] = reads;
    if (named && entries.length === 1 && first?.receipt instanceof UserError) throw first.receipt;
    const { reviews, failure } = await reviewAll(call, reads);
    const items = await itemsOf(call, reads, reviews);
    const { paging } = pageOf(entries, { ...pager, limit: Math.max(1, items.length) }, AS_NAMED);
    if (paging.hasMore) await keepReads();
    const cut = items.some(({ textCut }) => textCut) && entries.length > 1;
    const warnings = [failure, cut && "Where textCut is set, name that file alone for more text."]
      .filter(Boolean);
    return {
      ...named ? {} : await uploadFields(call),
      items,
      ...paging,
      warnings: unlessEmpty(warnings),
    };
  },
});
