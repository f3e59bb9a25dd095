/** The tables that no request changes. */
import { lowestIdFirst } from "../../../core/collections.ts";
import { BOOKING_ACCOUNTS, type BookingAccount } from "../../tables/accounts.ts";
import { COUNTRIES } from "../../tables/countries.ts";
import {
  CATEGORIES,
  CHANNEL_KEYS,
  PAYMENT_METHODS,
  TEXT_TEMPLATES,
  UNITS,
} from "../../tables/lookups.ts";
import { NET_BOXES, TAX_RULES, taxSetId } from "../../tables/tax_rules.ts";
import { byId } from "../../books/books.ts";
import type { Readable } from "../exchange.ts";
import { equalsAnyCase } from "../filters.ts";
import { defineResource } from "../resource.ts";

function table<T extends { id: string }>(
  model: string,
  entries: readonly T[],
  { filters = [], unpaged }: { filters?: (keyof T)[]; unpaged?: true } = {},
): Readable {
  const rows = entries.toSorted(lowestIdFirst);
  return defineResource<T>({
    model,
    rows: () => rows,
    fields: (row) => row,
    filters: Object.fromEntries(
      filters.map((key) => [key, equalsAnyCase<T>((row) => String(row[key]))]),
    ),
    unpaged,
  });
}

const VISIBLE_ACCOUNTS = 100;

/** The list shows only some accounts; by id, the hidden ones can be read too. */
const accountsDatev = defineResource<BookingAccount>({
  model: "AccountDatev",
  rows: () => BOOKING_ACCOUNTS.filter((_, index) => index % 4 !== 3).slice(0, VISIBLE_ACCOUNTS),
  find: (_, id) => byId(BOOKING_ACCOUNTS, id),
  fields: ({ number, name, skr04 }) => ({ number, name, number03: number, number04: skr04 }),
});

export const LOOKUPS: readonly Readable[] = [
  accountsDatev,
  table(
    "AccountingType",
    BOOKING_ACCOUNTS.filter(({ number }) => !number.startsWith("6"))
      .map(({ legacyId, name, number, skr04 }) => ({ id: legacyId, name, skr03: number, skr04 })),
  ),
  table("StaticCountry", COUNTRIES, { filters: ["code"] }),
  table("Unity", UNITS),
  table("Category", CATEGORIES, { filters: ["objectType"] }),
  table("CommunicationWayKey", CHANNEL_KEYS),
  table("PaymentMethod", PAYMENT_METHODS),
  table("TextTemplate", TEXT_TEMPLATES, { unpaged: true }),
  table("TaxRule", TAX_RULES.map(({ id, code, name }) => ({ id: String(id), code, name }))),
  table(
    "TaxSet",
    TAX_RULES.filter(({ taxType }) => taxType === "custom").map(({ id, name }) => ({
      id: taxSetId(id),
      text: name,
      displayText: name,
      taxRate: "0",
      vatReportFieldNet: NET_BOXES[id] ?? null,
      vatReportFieldTax: id === 13 ? "85" : null,
    })),
  ),
  // The company uses none of these.
  ...["ContactCustomField", "ContactCustomFieldSetting", "PrivateTransactionRule"]
    .map((model) => table(model, [])),
];
