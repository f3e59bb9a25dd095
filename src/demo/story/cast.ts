/** The company's customers and what it sells. */
import { addChannel, addContact, addPart, type ContactDraft } from "../books/contacts.ts";
import type { Contact, Part } from "../ledger.ts";
import { CATEGORY, CHANNEL_KEY, UNIT } from "../tables/lookups.ts";
import { emailOf, firmName, germanAddress, ibanOf, personName } from "./names.ts";
import type { Story } from "./story.ts";

export interface Cast {
  nordlicht: Contact;
  /** Is granted Skonto, and takes it. */
  thrifty: Contact;
  /** A public body, which needs e-invoices. */
  authority: Contact;
  euBusiness: Contact;
  euWithoutVatId: Contact;
  euConsumer: Contact;
  swiss: Contact;
  american: Contact;
  /** Brings in work, and is credited a commission. */
  partner: Contact;
  /** German firms and people; at least ten. */
  regulars: Contact[];
}

/** A contact with an e-mail address, an IBAN and, unless it has another, a German address. */
export function introduce(story: Story, draft: ContactDraft): Contact {
  const index = story.ledger.contacts.length;
  const name = draft.name ?? `${draft.firstName} ${draft.lastName}`;
  return addContact(story, {
    email: emailOf(name, draft.name ? "rechnung" : "post"),
    address: germanAddress(index),
    iban: draft.address?.country ? null : ibanOf(7_000_000 + 7919 * index),
    ...draft,
  });
}

export function abroad(country: string, street: string, zip: string, city: string): ContactDraft {
  return { address: { country, street, zip, city } };
}

function regular(story: Story, index: number): Contact {
  if (index % 6 === 5) return introduce(story, personName(index));
  return introduce(story, {
    name: firmName(index),
    vatId: `DE${998_000_000 + index}`,
    ...index % 4 === 1 && { timeToPay: 30 },
    ...index % 9 === 8 && { timeToPay: 30, skontoPercent: 3, skontoDays: 14 },
  });
}

function nordlicht(story: Story): Contact {
  const firm = introduce(story, {
    name: "Nordlicht GmbH",
    vatId: "DE999999902",
    buyerReference: "NL-4711",
    email: "info@nordlicht.example.com",
  });
  const invoicing = { value: "rechnung@nordlicht.example.com", keyId: CHANNEL_KEY.invoicing };
  addChannel(story, firm, invoicing);
  addChannel(story, firm, { type: "PHONE", value: "+49 40 66969 200", main: true });
  introduce(story, { ...personName(3000), parentId: firm.id, iban: null });
  return firm;
}

export function assembleCast(story: Story): Cast {
  const add = (draft: ContactDraft): Contact => introduce(story, draft);
  const cast = {
    nordlicht: nordlicht(story),
    thrifty: add({ name: "Müller & Söhne KG", timeToPay: 30, skontoPercent: 2, skontoDays: 10 }),
    authority: add({
      name: "Stadtwerke Musterhafen",
      governmentAgency: true,
      buyerReference: "991-01234-44",
      timeToPay: 30,
    }),
    euBusiness: add({
      name: "Tulpenveld Media B.V.",
      vatId: "NL999999999B01",
      ...abroad("nl", "Voorbeeldgracht 8", "1015 AA", "Amsterdam"),
    }),
    euWithoutVatId: add({
      name: "Atelier Lumière SARL",
      ...abroad("fr", "4 rue de l'Exemple", "69002", "Lyon"),
    }),
    euConsumer: add({ ...personName(3001), ...abroad("at", "Mustergasse 3", "1070", "Wien") }),
    swiss: add({ name: "Gipfelblick AG", ...abroad("ch", "Musterstrasse 21", "8001", "Zürich") }),
    american: add({
      name: "Bluefern Labs Inc.",
      ...abroad("us", "100 Example Avenue", "97201", "Portland"),
    }),
    partner: add({ name: "Leuchtfeuer Vertrieb UG", categoryId: "4", vatId: "DE999999903" }),
    regulars: Array.from(
      { length: Math.max(10, Math.round(story.size / 15)) },
      (_, index) => regular(story, index),
    ),
  };
  add({ name: "Küstenkurier Redaktion", categoryId: "731904", status: 100, iban: null });
  return cast;
}

export function stockParts(story: Story): void {
  const service = (name: string, unitId: string, price: number): Partial<Part> => (
    { name, unitId, price, categoryId: CATEGORY.service }
  );
  const parts = [
    service("Beratung", UNIT.hour, 12_000),
    service("Webentwicklung", UNIT.hour, 10_500),
    service("Grafikdesign", UNIT.hour, 9500),
    service("Workshop", UNIT.day, 96_000),
    service("Wartung und Hosting", UNIT.month, 14_900),
    { name: "Fachbuch Markenführung", price: 3729, taxRate: 7, stock: 140, stockEnabled: true },
    { name: "Broschüre, gedruckt", price: 485, taxRate: 7, stock: 2200, stockEnabled: true },
    { name: "CD-ROM-Produktion", price: 390, status: 50 },
  ];
  const { smallBusiness } = story.ledger.company;
  for (const part of parts) addPart(story, { ...part, ...smallBusiness && { taxRate: 0 } });
}
