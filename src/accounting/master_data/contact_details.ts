/** The address and the channels of a contact, which sevDesk keeps as records of their own. */
import type { Change } from "../../core/changes.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Books } from "../books.ts";
import { readAddresses } from "../contacts/read.ts";
import { billingAddress, preferredChannel } from "../contacts/recipient.ts";
import type { Problems } from "../problems.ts";
import { findCountry, findEntry, tableLookup } from "../reference.ts";
import { countryOfVatId } from "../tax/eu.ts";
import { changesOf, differing, type RecordWrite } from "./record.ts";

export interface DetailWishes {
  street?: string;
  zip?: string;
  city?: string;
  country?: string;
  addressUse?: string;
  email?: string;
  phone?: string;
  mobile?: string;
  website?: string;
}

export interface Detail {
  /** Names its step, and itself in a report. */
  name: string;
  write: RecordWrite;
  changes: Change[];
}

async function planAddress(
  books: Books,
  { street, zip, city, country, addressUse, vatId }: DetailWishes & { vatId?: string },
  contact: Contact | undefined,
  problems: Problems,
): Promise<Detail | undefined> {
  if (!street && !zip && !city && !country) return undefined;
  const [use, named, countryOf, billing, addresses] = await Promise.all([
    findEntry(books, "address_categories", addressUse ?? "billing"),
    problems.lookUp(country, (said) => findCountry(books, said)),
    tableLookup(books, "countries"),
    contact && billingAddress(books, contact.id),
    contact && readAddresses(books, contact.id),
  ]);
  const held = addressUse ? addresses?.find((row) => row.categoryId === use.id) : billing;
  const issuer = countryOfVatId(vatId ?? contact?.vatId) ?? "DE";
  // The country decides the tax rule of every invoice, so Germany is assumed only where it fits.
  const assumed = !country && (!held || countryOf(held.countryId)?.code === "DE");
  if (assumed && ((!held && issuer !== "DE") || !/^(\d{5})?$/.test(zip ?? ""))) {
    problems.add("The address does not look German; pass its country.");
  }
  const land = named ?? (held ? undefined : await findCountry(books, "DE"));
  const changes = changesOf(
    { street, zip, city, country: land?.name },
    held && { ...held, country: countryOf(held.countryId)?.name },
  );
  const categoryId = held ? undefined : use.id;
  const fields = differing({ street, zip, city, countryId: land?.id, categoryId }, held);
  if (changes.length === 0) return undefined;
  const name = addressUse ? `address (${use.name})` : "address";
  return { name, write: { model: "ContactAddress", id: held?.id ?? null, fields }, changes };
}

/** Replaces the entry that counts, so that the old address gets no more invoices. */
async function planChannel(
  books: Books,
  type: "email" | "phone" | "mobile" | "web",
  value: string | undefined,
  contact: Contact | undefined,
): Promise<Detail | undefined> {
  if (!value) return undefined;
  const held = contact && await preferredChannel(books, contact.id, type);
  if (held?.value === value) return undefined;
  const fields = held
    ? { value }
    : { type, value, keyId: (await findEntry(books, "channel_keys", "work")).id, main: true };
  return {
    name: type,
    write: { model: "CommunicationWay", id: held?.id ?? null, fields },
    changes: [{ field: type, old: held?.value ?? null, new: value }],
  };
}

/** The writes that give `contact`, or a new one, the wished details. */
export async function planDetails(
  books: Books,
  wishes: DetailWishes & { vatId?: string },
  contact: Contact | undefined,
  problems: Problems,
): Promise<Detail[]> {
  const details = await Promise.all([
    problems.attempt(() => planAddress(books, wishes, contact, problems)),
    planChannel(books, "email", wishes.email, contact),
    planChannel(books, "phone", wishes.phone, contact),
    planChannel(books, "mobile", wishes.mobile, contact),
    planChannel(books, "web", wishes.website, contact),
  ]);
  return details.filter((detail) => detail !== undefined);
}
