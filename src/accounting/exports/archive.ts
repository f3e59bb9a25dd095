/** A period's invoices, credit notes and receipts as one ZIP. */
import { zipSync } from "fflate";
import PQueue from "p-queue";
import { oldestFirst } from "../../core/collections.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import { formatPeriod, type Period } from "../../core/period.ts";
import { truncate } from "../../core/text.ts";
import { BOOKED_KINDS } from "../../core/toolsets.ts";
import { MB } from "../../files/limits.ts";
import { sheetOf, toCsv } from "../../files/spreadsheet.ts";
import { isNotFound } from "../../sevdesk/errors.ts";
import { MAX_IN_FLIGHT } from "../../sevdesk/pacer.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readDocumentFile } from "../documents/file.ts";
import { nameOf } from "../documents/find.ts";
import { readDocuments } from "../documents/read.ts";
import { DOCUMENT_COLUMNS } from "./lists.ts";

const MAX_DOCUMENTS = 1000;
const MAX_BYTES = 90 * MB;
const FOLDERS = { invoice: "Rechnungen", credit_note: "Gutschriften", voucher: "Belege" } as const;

function tooLarge(period: Period, limit: string): UserError {
  return new UserError(
    `Cannot pack the documents of ${formatPeriod(period)}: they are more than the limit of ` +
      `${limit}. Export shorter periods.`,
  );
}

export async function archivedDocuments(
  books: Books,
  period: Period,
): Promise<{ documents: Document[]; drafts: number }> {
  const all =
    (await Promise.all(BOOKED_KINDS.map((kind) => readDocuments(books, kind, { period }))))
      .flat().filter(({ type }) => type !== "template");
  const documents = all.filter(({ status }) => status !== "draft").sort(oldestFirst);
  if (documents.length > MAX_DOCUMENTS) throw tooLarge(period, `${MAX_DOCUMENTS} documents`);
  if (documents.length > 0) return { documents, drafts: all.length - documents.length };
  throw new UserError(
    `Cannot pack the documents of ${formatPeriod(period)}: none is finalized. Check the period.`,
  );
}

/** Windows and macOS take names for the same that differ in letter case. */
function uniquePath(document: Document, name: string, taken: Set<string>): string {
  const folder = document.kind === "order" ? "" : FOLDERS[document.kind];
  const plain = `${folder}/${document.date}_${name}`.normalize();
  let path = plain;
  for (let copy = 2; taken.has(path.toLowerCase()); copy++) {
    path = plain.replace(/(?=\.\w+$)/, `_${copy}`);
  }
  taken.add(path.toLowerCase());
  return path;
}

async function readFile(books: Books, document: Document): Promise<File | undefined> {
  if (document.kind === "voucher" && !document.fileId) return undefined;
  const file = await orProblem(() => readDocumentFile(books, document));
  if (!(file instanceof UserError)) return file;
  if (isNotFound(file)) return undefined;
  throw new UserError(`Cannot pack ${nameOf(document)}, so no ZIP was made. ${file.message}`);
}

async function readFiles(
  books: Books,
  documents: readonly Document[],
  period: Period,
): Promise<(File | undefined)[]> {
  const queue = new PQueue({ concurrency: MAX_IN_FLIGHT });
  let bytes = 0;
  return await queue.addAll(documents.map((document) => async () => {
    const file = await readFile(books, document);
    bytes += file?.size ?? 0;
    if (bytes > MAX_BYTES) throw tooLarge(period, `${MAX_BYTES / MB} MB`);
    return file;
  })).finally(() => queue.clear());
}

export async function packDocuments(
  books: Books,
  period: Period,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; files: number; warnings: string[] }> {
  const { documents, drafts } = await archivedDocuments(books, period);
  const files = await readFiles(books, documents, period);
  const taken = new Set<string>();
  const entries: Record<string, Uint8Array> = {};
  const paths = new Map<Document, string>();
  for (const [index, document] of documents.entries()) {
    const file = files[index];
    if (!file) continue;
    const path = uniquePath(document, file.name, taken);
    paths.set(document, path);
    entries[path] = await file.bytes();
  }
  entries["Inhalt.csv"] = toCsv(
    sheetOf(documents, { ...DOCUMENT_COLUMNS, Datei: (row) => paths.get(row) ?? "fehlt" }),
  );
  const missing = documents.filter((document) => !paths.has(document));
  const named = truncate(missing.map(nameOf).join(", "), 300);
  return {
    // PDFs and photos are compressed already.
    bytes: zipSync(entries, { level: 0 }),
    files: paths.size,
    warnings: [
      ...missing[0]
        ? [`Without a file, and marked so in Inhalt.csv: ${missing.length} (${named}).`]
        : [],
      ...drafts > 0 ? [`Drafts left out: ${drafts}.`] : [],
    ],
  };
}
