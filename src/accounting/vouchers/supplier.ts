/** Tells who the other party of a voucher is. It need not be a contact: sevDesk takes a bare name. */
import type { Party } from "../../files/receipt/e_invoice.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { findContact, readContacts } from "../contacts/read.ts";
import { partsOf } from "../matching/numbers.ts";
import { nameKey } from "../matching/parties.ts";
import { bestMatches, explicitId, possibleId } from "../resolve.ts";

export interface Supplier {
  contact?: Contact;
  name: string | null;
}

/** An identifier without the spaces, dots and slashes that people write into it. */
export function compact(code: string | null | undefined): string {
  return (code ?? "").toUpperCase().replace(/[^\p{L}\d]/gu, "");
}

export interface Directory {
  contacts: readonly Contact[];
  /** The contacts of this name in any spelling, word order or legal form. */
  named(name: string | null): readonly Contact[];
}

export async function readDirectory(books: Books): Promise<Directory> {
  const contacts = await readContacts(books);
  const names = Map.groupBy(contacts, ({ name }) => nameKey(name));
  names.delete("");
  return { contacts, named: (name) => names.get(nameKey(name)) ?? [] };
}

/** The supplier that a person names. What matches no contact is kept as a name. */
export async function findSupplier(
  books: Books,
  { contacts, named }: Directory,
  said: string,
): Promise<Supplier> {
  // Any name may be new, so part of a word is no match: OBI is not Dünental Immobilien.
  const words = possibleId(said) ? [] : partsOf(said);
  const found = bestMatches(contacts, said, ({ name, number }) => [name, number])
    .filter(({ name, number }) =>
      words.every((word) => partsOf(`${name} ${number}`).includes(word))
    );
  const [only, ...others] = found.length > 0 ? found : named(said);
  if (!only && !explicitId(said) && !/^\d+$/.test(said)) return { name: said };
  // The lookup by request words the refusal of none or several.
  const contact = only && others.length === 0 ? only : await findContact(books, said);
  return { contact, name: contact.name };
}

/** The supplier that a file or bank line names. Of twin contacts, the one booked on last. */
export function recognizeSupplier(
  { contacts, named }: Directory,
  { name, vatId }: Pick<Party, "name" | "vatId">,
  newestFirst: readonly Document[],
): Supplier {
  const wanted = compact(vatId);
  const registered = wanted ? contacts.filter((row) => compact(row.vatId) === wanted) : [];
  const both = registered.filter((row) => named(name).includes(row));
  const candidates = [both, registered, named(name)].find((rows) => rows.length > 0) ?? [];
  const last = newestFirst.find(({ contactId }) => candidates.some(({ id }) => id === contactId));
  const contact = candidates.find(({ id }) => id === last?.contactId) ?? candidates[0];
  return { contact, name: contact?.name ?? name };
}
