import type { Document, StoredFile, VatReturn } from "../ledger.ts";
import { append, type Books, stamp } from "./books.ts";

type FileDraft = Pick<StoredFile, "name" | "mime" | "content">;

export function attachFile(books: Books, voucher: Document, draft: FileDraft): StoredFile {
  const { id, created, updated } = stamp(books, "Document");
  const { name, mime, content } = draft;
  voucher.fileId = id;
  return append(books.ledger.files, { id, created, updated, name, mime, content });
}

export function fileVatReturn(
  books: Books,
  fields: Pick<VatReturn, "from" | "to" | "values"> & Partial<VatReturn>,
): VatReturn {
  const filed = { ...stamp(books, "VatReport"), testCase: false, ...fields };
  return append(books.ledger.vatReturns, filed);
}
