import * as z from "zod";
import { readChannels, readContacts } from "../../accounting/contacts/read.ts";
import { findEntry, tableLookup } from "../../accounting/reference.ts";
import { wordMatcher } from "../../core/text.ts";
import { record, text } from "../fields.ts";
import { openPager, pageOf, pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";
import { BY_NAME } from "./by_name.ts";

export const tool = readTool({
  name: "sevdesk_contact_list",
  title: "List contacts",
  toolset: "contacts",
  description: "Lists contacts (customers, clients, suppliers, vendors), or finds (search) a " +
    "customer, client, supplier or vendor called by a name, or by number, VAT ID or e-mail. For " +
    "addresses use sevdesk_contact_get. Deutsch: Kunden, Lieferanten, Kontakte suchen (such, " +
    "suche, zeig, finde), Kundenliste, Adressbuch, Kundennummer, Kunde, Lieferant, Kontakt, " +
    "Firma vorhanden, gibt.",
  input: z.object({
    text: text().optional(),
    category: record.optional().describe("customer, supplier…"),
    ...pagingFields,
  }),
  async run(args, call) {
    const pager = openPager(call, "contacts", args);
    const [contacts, categoryOf, category, channels] = await Promise.all([
      readContacts(call),
      tableLookup(call, "contact_categories"),
      args.category ? findEntry(call, "contact_categories", args.category) : undefined,
      args.text?.includes("@") ? readChannels(call) : [],
    ]);
    const worded = wordMatcher(args.text ?? "");
    const mailed = new Set(channels.filter((row) => worded(row.value)).map((row) => row.contactId));
    const found = contacts.filter((row) =>
      (!category || row.categoryId === category.id) &&
      (!args.text || mailed.has(row.id) || worded(row.name, row.number, row.vatId))
    );
    const { rows, paging } = pageOf(found, pager, BY_NAME);
    const items = rows.map(({ id, number, name, type, categoryId, vatId }) => (
      { id, number, name, type, category: categoryOf(categoryId)?.name, vatId }
    ));
    return { items, ...paging };
  },
});
