import type { DocumentKind } from "../core/toolsets.ts";
import { type Books, edit } from "./books/books.ts";
import { addChannel, addContact, addPart } from "./books/contacts.ts";
import { deleteDocument, editDocument } from "./books/documents.ts";
import { cancel, finalize, remind } from "./books/lifecycle.ts";
import { addBankAccount, addTransaction, unbook } from "./books/payments.ts";
import { attachFile, fileVatReturn } from "./books/records.ts";
import { addDocument, type DocumentDraft, pay } from "./books/settle.ts";
import { tag } from "./books/tags.ts";
import type { Document } from "./ledger.ts";

function adding(kind: DocumentKind): (books: Books, draft: DocumentDraft) => Document {
  return (books, draft) => addDocument(books, kind, draft);
}

const ACTIONS = {
  addContact,
  addChannel,
  addPart,
  addInvoice: adding("invoice"),
  addCreditNote: adding("credit_note"),
  addOrder: adding("order"),
  addVoucher: adding("voucher"),
  addBankAccount,
  addTransaction,
  attachFile,
  pay,
  unpay: unbook,
  finalize,
  cancel,
  remind,
  tag,
  edit: editDocument,
  /** For contacts, parts and bank lines. */
  editRecord: edit,
  delete: deleteDocument,
  fileVatReturn,
};

type Bound<F> = F extends (books: Books, ...rest: infer A) => infer R ? (...rest: A) => R : never;

/** What a person does in the web app. It takes and gives rows of the ledger, and refuses nothing. */
export type Office = { [Name in keyof typeof ACTIONS]: Bound<typeof ACTIONS[Name]> };

export function openOffice(books: Books, onChange: () => void): Office {
  const bound = Object.entries(ACTIONS).map(([name, action]) => [name, (...rest: unknown[]) => {
    onChange();
    return Reflect.apply(action, undefined, [books, ...rest]);
  }]);
  return Object.fromEntries(bound);
}
