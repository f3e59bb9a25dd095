/** The other party of a document. A voucher can name it in plain text, with no contact behind it. */
import { wordMatcher } from "../../core/text.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { findContact, matchContacts } from "./read.ts";

export interface Party {
  contact?: Contact;
  owns(document: Document): boolean;
}

export async function findParty(books: Books, said: string): Promise<Party> {
  const contact = (await matchContacts(books, said)).length > 0
    ? await findContact(books, said)
    : undefined;
  const named = wordMatcher(contact?.name ?? said);
  return {
    contact,
    owns: (row) => row.contactId ? row.contactId === contact?.id : named(row.contactName),
  };
}
