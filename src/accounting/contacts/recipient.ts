/** Where a contact's documents go. */
import { lowestIdFirst } from "../../core/collections.ts";
import type { Address, Channel } from "../../sevdesk/wire/contact.ts";
import { type Books, early } from "../books.ts";
import { readTable, standardEntry } from "../reference.ts";
import { readAddresses, readChannels } from "./read.ts";

/** The billing address, or else the oldest that is not meant for deliveries, or else any. */
export async function billingAddress(
  books: Books,
  contactId: string,
): Promise<Address | undefined> {
  const addresses = (await readAddresses(books, contactId)).toSorted(lowestIdFirst);
  if (addresses.length < 2) return addresses[0];
  const [billing, delivery] = await Promise.all(
    ["billing", "delivery"].map((word) => standardEntry(books, "address_categories", word)),
  );
  return addresses.find((row) => row.categoryId === billing?.id) ??
    addresses.find((row) => row.categoryId !== delivery?.id) ?? addresses[0];
}

/** The entry of `type` that counts: the one for invoices, or else the main one, or the oldest. */
export async function preferredChannel(
  books: Books,
  contactId: string,
  type: string,
): Promise<Channel | undefined> {
  early(readTable(books, "channel_keys"));
  const channels = (await readChannels(books, contactId)).toSorted(lowestIdFirst)
    .filter((row) => row.type === type && row.value);
  if (channels.length < 2) return channels[0];
  const invoicing = await standardEntry(books, "channel_keys", "invoicing");
  return channels.find((row) => row.keyId === invoicing?.id) ?? channels.find((row) => row.main) ??
    channels[0];
}

export async function invoicingEmail(books: Books, contactId: string): Promise<string | undefined> {
  return (await preferredChannel(books, contactId, "email"))?.value;
}
