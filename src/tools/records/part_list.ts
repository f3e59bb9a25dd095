import * as z from "zod";
import { readParts } from "../../accounting/parts.ts";
import { tableLookup } from "../../accounting/reference.ts";
import { formatMoney, formatPrice, toCents } from "../../core/money.ts";
import { wordMatcher } from "../../core/text.ts";
import { text } from "../fields.ts";
import { openPager, pageOf, pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";
import { BY_NAME } from "./by_name.ts";

export const tool = readTool({
  name: "sevdesk_part_list",
  title: "List products and services",
  toolset: "parts",
  description: "Lists products, articles, items and services to sell (catalogue), with price, " +
    "hourly rate and stock (inventory). For their sales use sevdesk_ledger_summarize. Deutsch: " +
    "Artikel, Produkte, Waren, Leistungen, Preisliste, Preis, Preise, kostet, Stundensatz, " +
    "Tagessatz, Lagerbestand, Bestand, Lager, vorrätig.",
  input: z.object({
    text: text().optional(),
    status: z.enum(["active", "inactive"]).optional(),
    ...pagingFields,
  }),
  async run(args, call) {
    const pager = openPager(call, "parts", args);
    const [parts, unitOf] = await Promise.all([
      readParts(call),
      tableLookup(call, "units"),
    ]);
    const worded = wordMatcher(args.text ?? "");
    const found = parts.filter((row) =>
      (!args.status || row.status === args.status) && worded(row.name, row.number, row.text)
    );
    const { rows, paging } = pageOf(found, pager, BY_NAME);
    const items = rows.map((row) => ({
      id: row.id,
      number: row.number,
      name: row.name,
      unit: unitOf(row.unitId)?.name,
      priceNet: row.priceNet === null ? null : formatPrice(row.priceNet),
      // sevDesk derives this one and leaves it unrounded.
      priceGross: row.priceGross === null ? null : formatMoney(toCents(row.priceGross)),
      taxRate: row.taxRate,
      stock: row.stockEnabled ? row.stock : undefined,
      status: row.status,
    }));
    return { items, ...paging };
  },
});
