/** What moves a document through its life: finalizing, sending, locking, cancelling, deleting. */
import * as z from "zod";
import { BOOKED_KINDS, DOCUMENT_KINDS } from "../../../core/toolsets.ts";
import { append, stamp, today } from "../../books/books.ts";
import { deleteDocument, isDraft, refTo } from "../../books/documents.ts";
import { cancel, finalize } from "../../books/lifecycle.ts";
import type { Document } from "../../ledger.ts";
import { KINDS, SALES_KINDS } from "../../tables/kinds.ts";
import { flag, parse, text } from "../body.ts";
import { type Answer, type Context, Refusal, refuseIf, type Routes } from "../exchange.ts";
import { mails } from "../resources/account.ts";
import { checkFinalizing, refuseCredited, refuseLocked } from "../validation.ts";
import { DELETED, written, writtenDocument } from "./saved.ts";
import { onDocuments } from "./target.ts";

function send(document: Document, { books, account }: Context, sendType: string): void {
  if (!isDraft(document)) {
    Object.assign(document, { sendType, sendDate: today(books) });
    return;
  }
  checkFinalizing(document, books);
  account.rendered.delete(document);
  if (document.kind !== "credit_note" || document.number) {
    finalize(books, document, sendType);
    return;
  }
  // It fails, and leaves the credit note open and without a number.
  document.status = KINDS.credit_note.open;
  account.revision++;
  throw new Refusal(500, null, "Argument #1 ($number) must be of type string, null given");
}

const sendBySchema = z.object({ sendType: z.enum(["VPDF", "VPR", "VP", "VM"]), sendDraft: flag });

const addresses = z.string().refine((list) =>
  list.split(",").every((one) => /^ *\S+@\S+$/.test(one))
);

const mailSchema = z.object({
  toEmail: addresses,
  subject: text,
  text,
  copy: flag.default(false),
  ccEmail: addresses.nullish(),
  bccEmail: addresses.nullish(),
  additionalAttachments: text.nullish(),
  sendXml: flag.default(false),
});

function mail(document: Document, context: Context): Answer {
  const { books } = context;
  const body = parse(mailSchema, context.body);
  refuseIf(body.sendXml && !document.eInvoice, 400, null, "This is not an electronic invoice");
  send(document, context, "VM");
  const sent = append(books.ledger.mails, {
    ...stamp(books, "Email"),
    document: refTo(document),
    to: body.toEmail,
    cc: body.ccEmail ?? null,
    bcc: body.bccEmail ?? null,
    subject: body.subject,
    text: body.text,
    copy: body.copy,
    xml: body.sendXml,
    attachments: body.additionalAttachments ?? null,
  });
  return written(context, mails, sent);
}

function cancelInvoice(invoice: Document, context: Context): Answer {
  const { type, status, cancelled } = invoice;
  refuseIf(cancelled || type === "SR", 422, 421, "The invoice is already cancelled");
  refuseIf(isDraft(invoice), 200, 423, "A draft cannot be cancelled");
  refuseIf(status === 750, 200, 390, "A partly paid invoice cannot be cancelled");
  refuseIf(type === "MA" || type === "WKR", 422, null, "This type cannot be cancelled");
  refuseCredited(invoice, context.books);
  return writtenDocument(context, cancel(context.books, invoice));
}

const layoutSchema = z.object({
  key: z.enum(["language", "template", "letterpaper", "payPal"]),
  value: text,
});

export const ACTION_ROUTES: Routes = {
  ...onDocuments(SALES_KINDS, {
    "PUT /sendBy": (document, context) => {
      const { sendType, sendDraft } = parse(sendBySchema, context.body);
      if (!sendDraft) send(document, context, sendType);
      return writtenDocument(context, document);
    },
    "POST /sendViaEmail": mail,
    "PUT /changeParameter": (document, { body, account }) => {
      const { key, value } = parse(layoutSchema, body);
      const isUndrawn = isDraft(document) && !account.rendered.has(document);
      refuseIf(document.kind !== "invoice" && isUndrawn, 400, null, "Render the document first");
      refuseLocked(document);
      document.layout = { ...document.layout, [key]: value };
      return { objects: { result: "1", metadaten: { pages: 1, docId: document.id } } };
    },
  }),
  ...onDocuments(BOOKED_KINDS, {
    "PUT /enshrine": (document, { books }) => {
      refuseIf(document.status < KINDS[document.kind].open, 422, null, "A draft cannot be locked");
      document.locked ??= today(books);
      return { objects: null };
    },
  }),
  ...onDocuments(["invoice"], {
    "POST /cancelInvoice": cancelInvoice,
    // From sevDesk's description of 2018; it may still work.
    "GET /cancel": (invoice, context) => {
      const answer = cancelInvoice(invoice, context);
      context.account.revision++;
      return answer;
    },
  }),
  ...onDocuments(DOCUMENT_KINDS, {
    DELETE: (document, { books }) => {
      refuseIf(!isDraft(document), 409, 159, "Only a draft can be deleted");
      deleteDocument(books, document);
      return DELETED;
    },
  }),
};
