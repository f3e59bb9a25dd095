import { lowestIdFirst } from "../../core/collections.ts";

/** Small lookup tables. Low ids are the same in every account; high ones are this account's own. */

interface Entry {
  id: string;
  name: string;
  translationCode: string | null;
}

type Row = [id: number, name: string, code?: string];

function entries(prefix: string, rows: Row[]): Entry[] {
  return rows.map(([id, name, code]) => (
    { id: String(id), name, translationCode: code ? `${prefix}_${code}` : null }
  ));
}

export const UNIT = { piece: "1", flat: "7", hour: "9", day: "13", month: "52817" } as const;

export const UNITS = entries("UNITY", [
  [1, "Stk", "PIECE"],
  [2, "m²", "SQUARE_METER"],
  [3, "m", "METER"],
  [4, "kg", "KILOGRAM"],
  [5, "t", "TON"],
  [6, "lfm", "RUNNING_METER"],
  [7, "pauschal", "BLANKET"],
  [8, "m³", "CUBIC_METER"],
  [9, "Std", "HOUR"],
  [10, "km", "KILOMETER"],
  [11, "%", "PERCENT"],
  [13, "Tag(e)", "DAYS"],
  [15, "L", "L"],
  [37, ""],
  [52817, "Monat"],
]);

export const CATEGORY = {
  supplier: "2",
  customer: "3",
  work: "43",
  billing: "47",
  goods: "1",
  service: "97430",
} as const;

function categories(
  objectType: string,
  rows: Row[],
): (Entry & { objectType: string })[] {
  return entries("CATEGORY", rows).map((entry) => ({ ...entry, objectType }));
}

export const CATEGORIES = [
  ...categories("Contact", [
    [2, "Lieferant", "SUPPLIER"],
    [3, "Kunde", "CUSTOMER"],
    [4, "Partner", "PARTNER"],
    [28, "Interessent", "PROSPECT_CUSTOMER"],
    [731_904, "Presse"],
  ]),
  ...categories("ContactAddress", [
    [43, "Arbeit", "WORK"],
    [44, "Privat", "PRIVAT"],
    [45, ""],
    [47, "Rechnungsanschrift", "INVOICE_ADDRESS"],
    [48, "Lieferanschrift", "DELIVERY_ADDRESS"],
    [49, "Abholanschrift", "PICKUP_ADDRESS"],
  ]),
  ...categories("Part", [[1, "Standard", "STANDARD"], [97_430, "Dienstleistung", "SERVICE"]]),
].sort(lowestIdFirst);

export const CHANNEL_KEY = { work: "2", invoicing: "8" } as const;

export const CHANNEL_KEYS = entries("COMM_WAY_KEY", [
  [1, "Privat", "PRIVAT"],
  [2, "Arbeit", "WORK"],
  [3, "Fax", "FAX"],
  [4, "Mobil", "MOBILE"],
  [5, " ", "EMPTY"],
  [6, "Autobox", "AUTOBOX"],
  [7, "Newsletter", "NEWSLETTER"],
  [8, "Rechnungsadresse", "INVOICE_ADDRESS"],
]);

export const BANK_TRANSFER = "640211";

export const PAYMENT_METHODS = [
  { id: "640208", name: "Bargeld", electronicInvoiceId: "10" },
  { id: BANK_TRANSFER, name: "SEPA Überweisung", electronicInvoiceId: "58" },
  { id: "640212", name: "SEPA Lastschrift", electronicInvoiceId: "59" },
  { id: "640219", name: "Verrechnung", electronicInvoiceId: "97" },
  { id: "640223", name: "Scheck", electronicInvoiceId: "20" },
  { id: "655870", name: "Onlinezahlung", electronicInvoiceId: "68" },
];

const GREETING = "<p>Guten Tag,</p><p>vielen Dank für Ihren Auftrag und die gute Zusammenarbeit. " +
  "Wir berechnen Ihnen die folgenden Leistungen:</p>";
const CLOSING = "<p>Bitte überweisen Sie den Betrag bis zum [%ZAHLUNGSZIEL%] und geben Sie dabei " +
  "die Rechnungsnummer an.</p><p>Viele Grüße<br>[%KONTAKTPERSON%]</p>";

export const INVOICE_TEXTS = { headText: GREETING, footText: CLOSING };

export const TEXT_TEMPLATES = [
  ["RE", "DOCUMENT", "HEAD", GREETING],
  ["RE", "DOCUMENT", "FOOT", CLOSING],
  ["RE", "MAIL", "SUBJECT", "Ihre Rechnung"],
  ["RE", "MAIL", "TEXT", "<p>Guten Tag,</p><p>im Anhang finden Sie unsere Rechnung.</p>"],
  ["AN", "DOCUMENT", "HEAD", "<p>Guten Tag,</p><p>gern bieten wir Ihnen an:</p>"],
  ["AN", "DOCUMENT", "FOOT", "<p>Dieses Angebot gilt 30 Tage.</p>"],
  ["MA", "DOCUMENT", "HEAD", "<p>Guten Tag,</p><p>diese Rechnung ist noch offen:</p>"],
].map(([objectType, category, textType, text], index) => (
  { id: String(9_917_340 + index), name: "Standard", objectType, category, textType, text }
));

/** EUR per unit, as sevDesk would look it up today. */
export const EXCHANGE_RATES: Readonly<Record<string, number>> = {
  EUR: 1,
  USD: 0.87,
  CHF: 1.07,
  GBP: 1.15,
  DKK: 0.134,
  SEK: 0.091,
  PLN: 0.235,
};
