import { byId } from "../../core/collections.ts";
import { fold } from "../../core/text.ts";
import { readAll, readOne } from "../../sevdesk/lists.ts";
import { FEW_LOOKUPS, readAhead } from "../../sevdesk/read_ahead.ts";
import { type Query, refFilter } from "../../sevdesk/request.ts";
import { ADDRESSES, CHANNELS, CONTACTS } from "../../sevdesk/resources.ts";
import {
  type Address,
  type Channel,
  type Contact,
  contactSchema,
} from "../../sevdesk/wire/contact.ts";
import { type Books, once } from "../books.ts";
import { bestMatches, explicitId, onlyMatch, possibleId } from "../resolve.ts";

export function queryContacts(books: Books, query: Query): Promise<Contact[]> {
  return readAll(books.api, { ...CONTACTS, query: { ...CONTACTS.query, ...query } });
}

export function readContacts(books: Books): Promise<Contact[]> {
  return once(books, "contacts", () => queryContacts(books, {}));
}

export function readContact(books: Books, id: string): Promise<Contact | undefined> {
  return once(books, `contact:${id}`, () => readOne(books.api, "Contact", id, contactSchema));
}

/**
 * At least the contacts of `ids`: singly, or all where that is cheaper. `lookups` is how many a
 * batch will ask for in all.
 */
export async function readSomeContacts(
  books: Books,
  ids: readonly (string | null)[],
  lookups?: number,
): Promise<Contact[]> {
  const wanted = [...new Set(ids)].filter((id) => id !== null);
  if (wanted.length > 0 && (lookups ?? wanted.length) > FEW_LOOKUPS) {
    return await readContacts(books);
  }
  const found = await Promise.all(wanted.map((id) => readContact(books, id)));
  return found.filter((contact) => contact !== undefined);
}

/** The contacts that an id, customer number or name can mean. */
export async function matchContacts(books: Books, said: string): Promise<Contact[]> {
  const names = (contact: Contact): (string | null)[] => [contact.name, contact.number];
  if (books.memo.has("contacts")) return bestMatches(await readContacts(books), said, names);
  const id = possibleId(said);
  const found = await Promise.all([
    id ? readContact(books, id).then((contact) => contact ? [contact] : []) : [],
    explicitId(said) ? [] : queryContacts(books, id ? { customerNumber: id } : { name: said }),
  ]);
  const quick = bestMatches([...byId(found.flat()).values()], said, names);
  // sevDesk's own search knows neither other spellings nor other word orders.
  const settled = id || quick.some((contact) => fold(contact.name) === fold(said));
  return settled ? quick : bestMatches(await readContacts(books), said, names);
}

export function findContact(books: Books, said: string): Promise<Contact> {
  return once(
    books,
    `find contact:${said}`,
    async () =>
      onlyMatch(await matchContacts(books, said), {
        what: "contact",
        said,
        describe: ({ id, name, number }) => `${name} (id ${id}${number ? `, no. ${number}` : ""})`,
        lookup: "sevdesk_contact_list",
      }),
  );
}

/** The addresses of one contact, or of all. */
export function readAddresses(books: Books, contactId?: string): Promise<Address[]> {
  return once(books, `addresses:${contactId}`, async () => {
    const query = refFilter("contact", "Contact", contactId);
    const rows = await readAll(books.api, { ...ADDRESSES, query });
    return rows.filter((row) => !contactId || row.contactId === contactId);
  });
}

const ALL_CHANNELS = "all channels";

/** Before a batch asks for the channels of up to `contacts` contacts: reads all, if cheaper. */
export async function expectChannels(books: Books, contacts: number): Promise<void> {
  const { rows, whole } = await readAhead(books.api, CHANNELS, () => contacts);
  if (whole) await once(books, ALL_CHANNELS, () => Promise.resolve(rows));
}

/** The e-mail addresses, phone numbers and web sites of one contact, or of all. */
export async function readChannels(books: Books, contactId?: string): Promise<Channel[]> {
  const own = contactId && !books.memo.has(ALL_CHANNELS) ? contactId : undefined;
  const list = { ...CHANNELS, query: refFilter("contact", "Contact", own) };
  const key = own ? `channels:${own}` : ALL_CHANNELS;
  const rows = await once(books, key, () => readAll(books.api, list));
  return rows.filter((row) => !contactId || row.contactId === contactId);
}
