import { UserError } from "../../core/errors.ts";
import { SevdeskError } from "../../sevdesk/errors.ts";
import { fetchInvoiceXml, fetchPdf, fetchStoredFile } from "../../sevdesk/files.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { nameOf } from "./find.ts";

function stemOf({ kind, id, number, contactName }: Document): string {
  return [number ?? `${kind} ${id}`, contactName].filter(Boolean).join(" ");
}

/** The PDF of a sales document or the receipt of a voucher, under a safe name. */
export async function readDocumentFile(
  { api }: Pick<Books, "api">,
  document: Document,
): Promise<File> {
  const { kind, id, status, fileId } = document;
  // A draft's stored PDF can be older than its last edit. An issued one must stay as it was sent.
  if (kind !== "voucher") {
    return await fetchPdf(api, KINDS[kind].model, id, stemOf(document), status === "draft");
  }
  if (fileId) return await fetchStoredFile(api, fileId, stemOf(document));
  throw new UserError(
    `Cannot show the receipt of ${nameOf(document)}: no file is attached. Attach one to it first.`,
  );
}

export async function readEInvoiceXml(
  { api }: Pick<Books, "api">,
  document: Document,
): Promise<File> {
  const refuse = (cause: string): UserError =>
    new UserError(`Cannot show the XML of ${nameOf(document)}: ${cause}. Ask for format pdf.`);
  if (document.kind !== "invoice") throw refuse("only invoices have one");
  try {
    return await fetchInvoiceXml(api, document.id, stemOf(document));
  } catch (error) {
    if (!(error instanceof SevdeskError) || error.failure.status !== 400) throw error;
    throw error.failure.code === 830 ? error : refuse("it is not a finalized e-invoice");
  }
}
