import * as z from "zod";
import { readBankAccounts } from "../../accounting/banking/read.ts";
import { withExamples } from "../../accounting/booking_accounts/examples.ts";
import { readBookingAccounts } from "../../accounting/booking_accounts/read.ts";
import type { Books } from "../../accounting/books.ts";
import { isFixed, readTable } from "../../accounting/reference.ts";
import { ruleById, TAX_RULES } from "../../accounting/tax/rules.ts";
import type { JsonObject } from "../../core/json.ts";
import { renderCell } from "../../core/render.ts";
import { wordMatcher } from "../../core/text.ts";
import { text } from "../fields.ts";
import { idKey, openPager, pageOf, pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";

const REFERENCE_TYPES = [
  "tax_rules",
  "booking_accounts",
  "units",
  "countries",
  "payment_methods",
  "bank_accounts",
  "cost_centres",
  "tags",
  "users",
  "contact_categories",
] as const;

type Row = JsonObject & { id: string; number?: string | null };

async function readRows(books: Books, type: typeof REFERENCE_TYPES[number]): Promise<Row[]> {
  switch (type) {
    case "tax_rules":
      return TAX_RULES.map(({ id, name, meaning, side, rates }) => (
        { id: String(id), name, meaning, side, rates }
      ));
    case "booking_accounts":
      return (await readBookingAccounts(books)).map(withExamples).map((
        { taxRules, ...account },
      ) => ({
        ...account,
        taxRules: taxRules.map(({ id }) => ruleById(id)?.name ?? id),
      }));
    case "bank_accounts":
      return readBankAccounts(books);
    default:
      return readTable(books, type);
  }
}

export const tool = readTool({
  name: "sevdesk_reference_lookup",
  title: "Look up reference data",
  toolset: "meta",
  description: "Looks up tax rules, booking accounts (which account number or category an " +
    "expense goes to, chart of accounts), units, payment methods, bank accounts, cost centres " +
    "(centers), tags and users. For products use sevdesk_part_list. Deutsch: welches Konto, " +
    "Konten, Buchungskonto, Sachkonto, Aufwandskonto, Erlöskonto, Kategorie, kontieren, " +
    "Kontenrahmen, SKR03, SKR04, Steuerregeln, Kostenstelle, Kostenstellen, Bankkonten, " +
    "Zahlungsarten, Einheiten.",
  input: z.object({ type: z.enum(REFERENCE_TYPES), text: text().optional(), ...pagingFields }),
  lasting: ({ type }) => type === "tax_rules" || isFixed(type),
  async run(args, call) {
    const pager = openPager(call, "reference", args);
    const matches = wordMatcher(args.text ?? "");
    const found = (await readRows(call, args.type))
      .filter((row) => !args.text || matches(...Object.values(row).map(renderCell)));
    const { rows, paging } = pageOf(found, pager, {
      key: (row) => idKey(row.number ?? "") + idKey(row.id),
    });
    return { items: rows, ...paging };
  },
});
