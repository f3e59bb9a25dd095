/** Reads one receipt, inside a worker. */
import { ensureString } from "ensure-string";
import { orProblem, UserError } from "../../core/errors.ts";
import { type FileType, fileTypeOf } from "../../core/file_type.ts";
import { truncate } from "../../core/text.ts";
import { parseXml } from "../xml.ts";
import { readCii } from "./cii.ts";
import type { EInvoice } from "./e_invoice.ts";
import { readUbl } from "./ubl.ts";

export interface Receipt extends FileType {
  size: number;
  invoice?: EInvoice;
  /** Of a PDF that is no e-invoice, if it was asked for. Empty for a scan. */
  text?: string;
  pages?: number;
  /** Why the XML inside a PDF could not be used. */
  xmlProblem?: string;
}

const READERS = new Map([
  ["Invoice", readUbl],
  ["CreditNote", readUbl],
  ["CrossIndustryInvoice", readCii],
  ["CrossIndustryDocument", readCii],
]);

function readEInvoice(xml: string): EInvoice {
  const root = parseXml(xml);
  // Peppol delivers an invoice in an envelope.
  const body = root.name === "StandardBusinessDocument" && root.children?.at(-1) || root;
  const invoice = READERS.get(body.name)?.(body);
  if (invoice && (invoice.gross !== null || invoice.payable !== null)) return invoice;
  throw new UserError(
    `its XML (root element ${truncate(body.name, 60)}) is no XRechnung or ZUGFeRD invoice. ` +
      "Leave it out; a bank statement goes to sevdesk_transaction_import.",
  );
}

async function readPdf(bytes: Uint8Array, wantText: boolean): Promise<Partial<Receipt>> {
  const { embeddedXml, textOf, withPdf } = await import("./pdf.ts");
  return withPdf(bytes, async (pdf) => {
    let xmlProblem: string | undefined;
    for await (const xml of embeddedXml(pdf)) {
      // The standards allow only UTF-8 inside a PDF.
      const invoice = await orProblem(() => readEInvoice(new TextDecoder().decode(xml)));
      if (!(invoice instanceof UserError)) return { invoice };
      xmlProblem ??= invoice.message;
    }
    return { xmlProblem, pages: pdf.numPages, text: wantText ? await textOf(pdf) : undefined };
  });
}

export async function parse(bytes: Uint8Array, options: { text: boolean }): Promise<Receipt> {
  const { type, extension } = fileTypeOf(bytes);
  const file = { type, extension, size: bytes.length };
  if (extension === "pdf") return { ...file, ...await readPdf(bytes, options.text) };
  if (extension === "xml") return { ...file, invoice: readEInvoice(ensureString(bytes)) };
  if (type.startsWith("image/")) return file;
  throw new UserError(
    "it is no PDF, photo or e-invoice XML, the kinds that sevDesk takes as a receipt. " +
      "Save it as a PDF; a bank statement goes to sevdesk_transaction_import.",
  );
}
