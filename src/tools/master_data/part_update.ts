import * as z from "zod";
import { early } from "../../accounting/books.ts";
import { readSystemVersion } from "../../accounting/company.ts";
import { applyPart, planPart } from "../../accounting/master_data/part.ts";
import { findPart } from "../../accounting/parts.ts";
import { readTable } from "../../accounting/reference.ts";
import { UserError } from "../../core/errors.ts";
import { record } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { partFields } from "./fields.ts";
import { GERMAN } from "./german.ts";

export const tool = writeTool({
  name: "sevdesk_part_update",
  title: "Change a part",
  germanTitle: "Artikel ändern",
  german: GERMAN,
  tier: "write",
  toolset: "parts",
  effect: "converges",
  destructive: true,
  description: "Change the given fields of a product, item or service: set, raise or lower its " +
    "price or hourly rate, correct its stock, or deactivate it; returns old and new values. To " +
    "add one use sevdesk_part_create. Deutsch: Artikel, Produkt, Preis, Stundensatz, Bestand, " +
    "Lagerbestand ändern (ändere), erhöhen (erhöhe), senken (senke), anpassen, korrigieren " +
    "(korrigiere), deaktivieren, Preiserhöhung, Inventur.",
  input: partFields.extend({ part: record, status: z.enum(["active", "inactive"]).optional() }),
  async plan({ part: named, ...wishes }, call) {
    early(readSystemVersion(call), readTable(call, "units"));
    const part = await findPart(call, named);
    const { id, name, number } = part;
    if (Object.keys(wishes).length === 0) {
      throw new UserError(`Cannot update the part ${name}: Pass what is to change.`);
    }
    const { write, changes, warnings } = await planPart(call, wishes, part);
    const [key, row] = [`part:${id}`, { id, number, name }];
    const done = Object.keys(write.fields).length === 0 ? row : undefined;
    return { items: [{ key, row, changes, warnings, records: [key], done, data: write }] };
  },
  apply: applyPart,
});
