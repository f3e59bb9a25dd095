/** Whole lists as sheets. No heading is "ID": Excel takes a file that starts so for SYLK. */
import { byId, byKey, oldestFirst } from "../../core/collections.ts";
import type { Period } from "../../core/period.ts";
import { fold } from "../../core/text.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { type Sheet, type SheetColumns, sheetOf } from "../../files/spreadsheet.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import { readBankAccounts, readPayments, readTransactions } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { readAddresses, readChannels, readContacts } from "../contacts/read.ts";
import { statusLookup } from "../documents/cancellations.ts";
import { readDocuments } from "../documents/read.ts";
import { isUnpaid, needsLog, openAmount } from "../open_items/amount.ts";
import { readParts } from "../parts.ts";
import { tableLookup } from "../reference.ts";
import { STATUS_WORDS, TYPE_WORDS } from "./words.ts";

const BY_NAME = byKey(({ name }: { name: string }) => fold(name));

export const DOCUMENT_COLUMNS: SheetColumns<Document> = {
  Nummer: (row) => row.number,
  Art: (row) => TYPE_WORDS[row.type],
  Seite: (row) => row.side === "revenue" ? "Einnahme" : "Ausgabe",
  Datum: (row) => ({ day: row.date }),
  Kontakt: (row) => row.contactName,
  "Netto EUR": (row) => ({ cents: row.net }),
  "Steuer EUR": (row) => ({ cents: row.tax }),
  "Brutto EUR": (row) => ({ cents: row.gross }),
  Währung: (row) => row.currency,
  "Brutto in Währung": (row) => ({ cents: ownGross(row) }),
};

/** Drafts are in it, with their status. Reminders and templates are not. */
export async function documentSheet(
  books: Books,
  kind: DocumentKind,
  period?: Period,
): Promise<Sheet> {
  const rows = (await readDocuments(books, kind, { period }))
    .filter(({ type }) => type !== "template").sort(oldestFirst);
  const [statusOf, log] = await Promise.all([
    statusLookup(books, rows),
    rows.some(needsLog) ? readPayments(books) : [],
  ]);
  return sheetOf(rows, {
    ...DOCUMENT_COLUMNS,
    Status: (row) => STATUS_WORDS[statusOf(row)],
    ...kind !== "order" && {
      "Offen EUR": (row) => ({ cents: isUnpaid(row) ? openAmount(row, log) : null }),
      Fällig: (row) => ({ day: row.dueDate }),
    },
    Betreff: (row) => row.title,
    "sevDesk-ID": (row) => row.id,
  });
}

export async function transactionSheet(books: Books, period?: Period): Promise<Sheet> {
  const [rows, accounts] = await Promise.all([
    readTransactions(books, { period }),
    readBankAccounts(books).then(byId),
  ]);
  return sheetOf(rows.sort(oldestFirst), {
    Kontoname: (row) => accounts.get(row.bankAccountId ?? "")?.name ?? row.bankAccountId,
    Buchungstag: (row) => ({ day: row.date }),
    Wertstellung: (row) => ({ day: row.valueDate }),
    Name: (row) => row.name,
    IBAN: (row) => row.iban,
    Verwendungszweck: (row) => row.purpose,
    Betrag: (row) => ({ cents: row.amount }),
    Währung: (row) => accounts.get(row.bankAccountId ?? "")?.currency,
    Zuordnung: (row) => STATUS_WORDS[row.status],
    "sevDesk-ID": (row) => row.id,
  });
}

export async function contactSheet(books: Books): Promise<Sheet> {
  const [contacts, addresses, channels, categoryOf, countryOf] = await Promise.all([
    readContacts(books),
    readAddresses(books).then((rows) => Map.groupBy(rows, (row) => row.contactId)),
    readChannels(books).then((rows) => Map.groupBy(rows, (row) => row.contactId)),
    tableLookup(books, "contact_categories"),
    tableLookup(books, "countries"),
  ]);
  const rows = contacts.toSorted(BY_NAME)
    .map((contact) => ({ ...contact, address: addresses.get(contact.id)?.[0] }));
  const channelsOf = (id: string, ...types: string[]): string | undefined =>
    channels.get(id)?.filter(({ type }) => types.includes(type)).map(({ value }) => value)
      .join(", ");
  return sheetOf(rows, {
    Nummer: (row) => row.number,
    Name: (row) => row.name,
    Kategorie: (row) => categoryOf(row.categoryId)?.name,
    Straße: (row) => row.address?.street,
    PLZ: (row) => row.address?.zip,
    Ort: (row) => row.address?.city,
    Land: (row) => countryOf(row.address?.countryId)?.name,
    "E-Mail": (row) => channelsOf(row.id, "email"),
    Telefon: (row) => channelsOf(row.id, "phone", "mobile"),
    "USt-IdNr.": (row) => row.vatId,
    IBAN: (row) => row.iban,
    "sevDesk-ID": (row) => row.id,
  });
}

export async function partSheet(books: Books): Promise<Sheet> {
  const [parts, unitOf] = await Promise.all([readParts(books), tableLookup(books, "units")]);
  return sheetOf(parts.toSorted(BY_NAME), {
    Nummer: (row) => row.number,
    Name: (row) => row.name,
    Einheit: (row) => unitOf(row.unitId)?.name,
    "Preis netto": (row) => row.priceNet,
    "Preis brutto": (row) => row.priceGross,
    Steuersatz: (row) => row.taxRate,
    Bestand: (row) => row.stockEnabled ? row.stock : null,
    Status: (row) => row.status === "inactive" ? "inaktiv" : "aktiv",
    "sevDesk-ID": (row) => row.id,
  });
}
