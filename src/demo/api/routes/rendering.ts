/** PDFs, e-invoice XML and stored files. */
import { byId } from "../../books/books.ts";
import { isDraft } from "../../books/documents.ts";
import { finalize } from "../../books/lifecycle.ts";
import { bytesOf, printout } from "../../files/content.ts";
import { drawPdf } from "../../files/pdf.ts";
import { xrechnung } from "../../files/xrechnung.ts";
import type { Document } from "../../ledger.ts";
import { SALES_KINDS } from "../../tables/kinds.ts";
import { isObject } from "../../../core/json.ts";
import { type Answer, type Context, found, isOn, refuseIf, type Routes } from "../exchange.ts";
import { onDocuments } from "./target.ts";

function refuseDraftEInvoice(document: Document): void {
  refuseIf(document.eInvoice && isDraft(document), 400, 832, "The e-invoice cannot be generated");
}

function storedPdf(document: Document, { account, books }: Context): Uint8Array<ArrayBuffer> {
  refuseDraftEInvoice(document);
  const recipient = document.address ?? document.addressName ?? "";
  const draw = (): string => printout(document, books.ledger.company.name, recipient);
  return drawPdf(account.rendered.getOrInsertComputed(document, draw));
}

function fileAnswer(
  { query }: Context,
  bytes: Uint8Array<ArrayBuffer>,
  filename: string,
  mimetype: string | null,
): Answer {
  if (isOn(query.download)) return { bytes, mime: mimetype ?? "application/octet-stream" };
  return { objects: { filename, mimetype, base64Encoded: true, content: bytes.toBase64() } };
}

/** What some GETs do on the side. Nothing is checked, as on a download in the web app. */
function markSent(document: Document, context: Context): void {
  if (!isDraft(document)) return;
  finalize(context.books, document, context.query.sendType);
  context.account.rendered.delete(document);
  context.account.revision++;
}

export const RENDERING_ROUTES: Routes = {
  ...onDocuments(SALES_KINDS, {
    "GET /getPdf": (document, context) => {
      if (!isOn(context.query.preventSendBy)) markSent(document, context);
      const filename = `${isDraft(document) ? "" : document.number ?? ""}.pdf`;
      return fileAnswer(context, storedPdf(document, context), filename, "application/pdf");
    },
    "GET /sendByWithRender": (document, context) => {
      markSent(document, context);
      return { objects: { thumbs: [], pages: 1, docId: document.id, parameters: [] } };
    },
    "POST /render": (document, context) => {
      const { body, account } = context;
      if (isObject(body) && body.forceReload) account.rendered.delete(document);
      const pdf = storedPdf(document, context).toBase64();
      const parameters = [{ key: "language", value: document.layout?.language ?? "de_DE" }];
      return { status: 201, objects: { docId: document.id, pdf, parameters } };
    },
  }),
  ...onDocuments(["invoice"], {
    "GET /getXml": (invoice, { books: { ledger } }) => {
      refuseIf(!invoice.eInvoice, 400, null, "This invoice is not an electronic invoice");
      refuseDraftEInvoice(invoice);
      return {
        objects: xrechnung(invoice, ledger.company, byId(ledger.contacts, invoice.contactId)),
      };
    },
  }),
  "GET /Document/{id}/download": (context) => {
    const file = found(byId(context.books.ledger.files, context.id), "Document");
    return fileAnswer(context, bytesOf(file), file.name, null);
  },
  "GET /DocServer/getLetterpapersWithThumb": () => ({ objects: { result: "1", letterpapers: [] } }),
  "GET /DocServer/getTemplatesWithThumb": () => ({
    objects: { result: "1", templates: [{ id: "5a0c9e71", name: "Standard", type: "Invoice" }] },
  }),
};
