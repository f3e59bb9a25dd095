import { findContact } from "../../accounting/contacts/read.ts";
import { applyContact, planContact } from "../../accounting/master_data/contact.ts";
import { Problems } from "../../accounting/problems.ts";
import { record, text } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { contactFields } from "./fields.ts";
import { GERMAN } from "./german.ts";

/** Changing these redirects invoices or money. */
const BINDING = ["email", "iban", "bic"];

export const tool = writeTool({
  name: "sevdesk_contact_update",
  title: "Change a contact",
  germanTitle: "Kontakt ändern",
  german: GERMAN,
  tier: "write",
  toolset: "contacts",
  effect: "converges",
  destructive: true,
  description: "Change (edit, correct) the given fields of a customer, client or supplier who " +
    "moved or has a new address, email, phone, VAT ID or IBAN, or rename one; returns old and " +
    'new values. "" clears. To add one use sevdesk_contact_create. Deutsch: Kunde, Kunden, ' +
    "Kundendaten, neue Adresse, Anschrift, Bankverbindung, E-Mail, Telefonnummer, USt-ID ändern " +
    "(ändere), geändert, aktualisieren (aktualisiere), hinterlegen, umbenennen, umgezogen.",
  input: contactFields.extend({
    contact: record,
    addressUse: text(60).optional().describe("billing (default), delivery…"),
  }),
  async plan({ contact: named, ...wishes }, call) {
    const contact = await findContact(call, named);
    const { id, name, number, type } = contact;
    const problems = new Problems(`update the contact ${name}`);
    if (Object.keys(wishes).every((key) => key === "addressUse")) {
      problems.add("Pass what is to change.");
    }
    const { writes, changes } = await planContact(call, wishes, problems, contact);
    problems.refuseIfAny();
    const unchanged = writes.details.length + Object.keys(writes.contact.fields).length === 0;
    return {
      items: [{
        key: `contact:${id}`,
        row: { id, name, type, addressUse: wishes.addressUse },
        changes,
        binding: changes.some(({ field }) => BINDING.includes(field)),
        records: [`contact:${id}`],
        done: unchanged ? { id, name, number, type } : undefined,
        data: writes,
      }],
    };
  },
  apply: applyContact,
});
