import { applyContact, planContact } from "../../accounting/master_data/contact.ts";
import { valuesOf } from "../../accounting/master_data/record.ts";
import { Problems } from "../../accounting/problems.ts";
import { writeTool } from "../tool.ts";
import { contactFields } from "./fields.ts";
import { GERMAN } from "./german.ts";

export const tool = writeTool({
  name: "sevdesk_contact_create",
  title: "Create a contact",
  germanTitle: "Kontakt anlegen",
  german: GERMAN,
  tier: "write",
  toolset: "contacts",
  effect: "repeats",
  makes: "contact",
  destructive: false,
  description: "Add (set up) a new customer (client) or supplier (vendor); returns id and " +
    "number. To change one use sevdesk_contact_update. Deutsch: neuer Kunde, neuen Kunden, neue " +
    "Kundin, Neukunde, Lieferant, Lieferanten, Firma, Kontakt anlegen (leg, lege), aufnehmen, " +
    "eintragen, hinzufügen.",
  input: contactFields,
  async plan(args, call) {
    const problems = new Problems("create the contact");
    const { name, type, writes, changes, warnings } = await planContact(call, args, problems);
    problems.refuseIfAny();
    const details = valuesOf(changes);
    return {
      items: [{
        key: "contact",
        row: { name, type },
        details,
        warnings,
        records: [],
        data: writes,
      }],
    };
  },
  apply: applyContact,
});
