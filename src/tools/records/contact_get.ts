import * as z from "zod";
import { early } from "../../accounting/books.ts";
import {
  findContact,
  readAddresses,
  readChannels,
  readContact,
} from "../../accounting/contacts/read.ts";
import { tableLookup } from "../../accounting/reference.ts";
import { formatPrice } from "../../core/money.ts";
import { contactUrl } from "../../sevdesk/web_app.ts";
import { record } from "../fields.ts";
import { readTool } from "../tool.ts";

export const tool = readTool({
  name: "sevdesk_contact_get",
  title: "Get a contact",
  toolset: "contacts",
  description: "Contact details of one customer, client or supplier: address, email, phone " +
    "number, VAT ID, IBAN and payment terms. For what they owe use sevdesk_open_item_list. " +
    "Deutsch: Kontaktdaten, Kundendaten, Stammdaten, Adresse, Anschrift, Telefonnummer, " +
    "Handynummer, Nummer, Mailadresse, USt-IdNr, Bankverbindung, Telefon, E-Mail, " +
    "Ansprechpartner, Zahlungsziel, erreichen (erreiche), lautet.",
  input: z.object({ contact: record }),
  async run(args, call) {
    const tables = Promise.all([
      tableLookup(call, "contact_categories"),
      tableLookup(call, "address_categories"),
      tableLookup(call, "countries"),
      tableLookup(call, "channel_keys"),
    ]);
    early(tables);
    const contact = await findContact(call, args.contact);
    const { categoryId, parentId, discount, discountIsPercent, updated: _, ...facts } = contact;
    const [addresses, channels, parent] = await Promise.all([
      readAddresses(call, contact.id),
      readChannels(call, contact.id),
      parentId ? readContact(call, parentId) : undefined,
    ]);
    const [categoryOf, addressKindOf, countryOf, useOf] = await tables;
    return {
      ...facts,
      webUrl: contactUrl(contact.id),
      discountPercent: discount && discountIsPercent ? discount : undefined,
      discountAmount: discount && !discountIsPercent ? formatPrice(discount) : undefined,
      category: categoryOf(categoryId)?.name,
      organisation: parent && { id: parent.id, name: parent.name },
      addresses: addresses.map(({ name, street, zip, city, countryId, categoryId }) => ({
        use: addressKindOf(categoryId)?.name,
        name,
        street,
        zip,
        city,
        country: countryOf(countryId)?.code,
      })),
      channels: channels.map(({ type, value, keyId, main }) => (
        { type, value, use: useOf(keyId)?.name, main }
      )),
    };
  },
});
