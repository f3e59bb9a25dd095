import { fold } from "../core/text.ts";

/** Entries that sevDesk ships with every account: their usual id, and what people call them. */
interface StandardEntry {
  id: string;
  /** As sevDesk shows it. */
  name: string;
  /** Folded, and including the name. */
  words: readonly string[];
}

function entries(lists: Record<number, string>): StandardEntry[] {
  return Object.entries(lists).map(([id, list]) => {
    const [name = "", ...others] = list.split(", ");
    return { id, name, words: [fold(name), ...others] };
  });
}

export const STANDARD_ENTRIES: Readonly<Record<string, readonly StandardEntry[]>> = {
  units: entries({
    1: "Stk, piece, pieces, pcs, stk., stueck",
    7: "pauschal, flat rate, flat, lump sum, pauschale",
    9: "Std, hour, hours, h, std., stunde, stunden",
    13: "Tag(e), day, days, tag, tage",
  }),
  contact_categories: entries({
    2: "Lieferant, supplier",
    3: "Kunde, customer",
    4: "Partner",
    28: "Interessent, prospect",
  }),
  address_categories: entries({
    47: "Rechnungsanschrift, billing, invoice, rechnungsadresse",
    48: "Lieferanschrift, delivery, shipping, lieferadresse",
  }),
  payment_methods: entries({
    21919: "SEPA Überweisung, transfer, bank transfer, ueberweisung",
    21920: "SEPA Lastschrift, direct debit, lastschrift",
    21921: "Bargeld, cash, bar",
  }),
  channel_keys: entries({ 2: "Arbeit, work", 8: "Rechnungsadresse, invoicing" }),
};
