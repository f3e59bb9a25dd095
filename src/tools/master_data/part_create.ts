import { applyPart, planPart } from "../../accounting/master_data/part.ts";
import { valuesOf } from "../../accounting/master_data/record.ts";
import { writeTool } from "../tool.ts";
import { partFields } from "./fields.ts";
import { GERMAN } from "./german.ts";

export const tool = writeTool({
  name: "sevdesk_part_create",
  title: "Create a part",
  germanTitle: "Artikel anlegen",
  german: GERMAN,
  tier: "write",
  toolset: "parts",
  effect: "repeats",
  makes: "part",
  destructive: false,
  description: "Add a new product, article, item or service to the price list (catalogue); " +
    "returns id and number. To change one use sevdesk_part_update. Deutsch: neuer, neuen " +
    "Artikel, neues Produkt, neue Leistung, Dienstleistung anlegen (leg, lege), aufnehmen, " +
    "hinzufügen.",
  input: partFields.required({ name: true }),
  async plan(args, call) {
    const { write, changes, warnings } = await planPart(call, args);
    const row = valuesOf(changes);
    return { items: [{ key: "part", row, warnings, records: ["numbers:part"], data: write }] };
  },
  apply: applyPart,
});
