import * as z from "zod";
import { readDocumentFile, readEInvoiceXml } from "../../accounting/documents/file.ts";
import { findDocument } from "../../accounting/documents/find.ts";
import { kind, record } from "../fields.ts";
import { readTool } from "../tool.ts";

export const tool = readTool({
  name: "sevdesk_document_render",
  title: "Show a document's file",
  toolset: "docs",
  description: "Gives the PDF of an invoice, offer or credit note (a printable copy), its " +
    "e-invoice XML (XRechnung) or a voucher's receipt, as a resource and a link to view, " +
    "download or print. For its figures use sevdesk_document_get. Deutsch: Rechnung als PDF " +
    "herunterladen, runterladen, drucken (druck), ausdrucken, Vorschau, Belegbild, Kopie.",
  input: z.object({
    kind,
    document: record.describe("Id or number"),
    format: z.enum(["pdf", "xml"]).optional(),
  }),
  async run(args, call) {
    const document = await findDocument(call, args.kind, args.document);
    const wantsXml = args.format === "xml" && args.kind !== "voucher";
    const file = await (wantsXml ? readEInvoiceXml : readDocumentFile)(call, document);
    return {
      id: document.id,
      number: document.number,
      fileName: file.name,
      mimeType: file.type,
      bytes: file.size,
      url: await call.attach(file),
    };
  },
});
