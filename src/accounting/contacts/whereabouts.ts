/** Where the other party of a document is, as far as the books tell. */
import { byId } from "../../core/collections.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { type Books, once } from "../books.ts";
import { tableLookup } from "../reference.ts";
import { readAddresses, readContacts, readSomeContacts } from "./read.ts";

export interface Whereabouts {
  contact?: Contact;
  vatId: string | null;
  /** The ISO codes of the contact's addresses. */
  countries: string[];
  /** The ISO code of the address on the document. */
  addressedTo?: string | null;
}

function partyOf(
  document: Document,
  contacts: ReadonlyMap<string, Contact>,
): Pick<Whereabouts, "contact" | "vatId"> {
  const contact = contacts.get(document.contactId ?? "");
  // A person's invoices go to their organisation, which holds the VAT ID.
  const parent = contacts.get(contact?.parentId ?? "");
  return {
    contact: parent ?? contact,
    vatId: document.vatId ?? contact?.vatId ?? parent?.vatId ?? null,
  };
}

/** Tells the VAT ID of the other party of any of `documents`, and reads no more than that takes. */
export async function vatIdLookup(
  books: Books,
  documents: readonly Document[],
): Promise<(document: Document) => string | null> {
  const contacts = await readSomeContacts(books, documents.map((row) => row.contactId));
  const parents = await readSomeContacts(
    books,
    contacts.map((row) => row.vatId ? null : row.parentId),
  );
  const known = byId([...contacts, ...parents]);
  return (document) => partyOf(document, known).vatId;
}

export function whereaboutsLookup(books: Books): Promise<(document: Document) => Whereabouts> {
  return once(books, "whereabouts", async () => {
    const [contacts, addresses, countryOf] = await Promise.all([
      readContacts(books).then(byId),
      readAddresses(books).then((rows) => Map.groupBy(rows, (row) => row.contactId)),
      tableLookup(books, "countries"),
    ]);
    return (document: Document) => ({
      ...partyOf(document, contacts),
      countries: (addresses.get(document.contactId ?? "") ?? [])
        .flatMap((address) => countryOf(address.countryId)?.code ?? []),
      addressedTo: countryOf(document.countryId)?.code,
    });
  });
}
