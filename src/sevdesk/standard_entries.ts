/** Entries that sevDesk ships with every account: their usual id, and what people call them. */
export interface StandardEntry {
  id: string;
  /** Folded, and including the name that sevDesk shows. */
  words: readonly string[];
}

function entries(words: Record<number, string>): StandardEntry[] {
  return Object.entries(words).map(([id, list]) => ({ id, words: list.split(", ") }));
}

export const STANDARD_ENTRIES: Readonly<Record<string, readonly StandardEntry[]>> = {
  units: entries({
    1: "piece, pieces, pcs, stk, stk., stueck",
    7: "flat rate, flat, lump sum, pauschal, pauschale",
    9: "hour, hours, h, std, std., stunde, stunden",
    13: "day, days, tag, tage, tag(e)",
  }),
  contact_categories: entries({
    2: "supplier, lieferant",
    3: "customer, kunde",
    4: "partner",
    28: "prospect, interessent",
  }),
  address_categories: entries({
    47: "billing, invoice, rechnungsanschrift, rechnungsadresse",
    48: "delivery, shipping, lieferanschrift, lieferadresse",
  }),
  payment_methods: entries({
    21919: "transfer, bank transfer, ueberweisung, sepa ueberweisung",
    21920: "direct debit, lastschrift, sepa lastschrift",
    21921: "cash, bar, bargeld",
  }),
  channel_keys: entries({ 2: "work, arbeit", 8: "invoicing, rechnungsadresse" }),
};
