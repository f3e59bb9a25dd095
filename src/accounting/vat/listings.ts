/** The two returns beside the UStVA: sales to EU businesses (ZM) and to EU consumers (OSS). */
import { type Cents, sumOf } from "../../core/money.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { vatIdLookup } from "../contacts/whereabouts.ts";
import { tableLookup } from "../reference.ts";
import type { Case } from "./cases.ts";
import { type Evidence, ratedShares } from "./entries.ts";
import type { Entry } from "./form.ts";

export interface ZmRow {
  /** Without one, the row is one customer's, and cannot be reported. */
  vatId?: string;
  contact: string | null;
  type: "goods" | "services";
  base: Cents;
}

export interface OssRow {
  country?: string;
  rate: number;
  type: "goods" | "services";
  base: Cents;
  tax: Cents;
}

const ZM_TYPES: Readonly<Record<string, ZmRow["type"]>> = { 41: "goods", 21: "services" };

/** Rows with the same key as one, the largest first. */
function merge<T extends { base: Cents }>(
  rows: readonly T[],
  keyOf: (row: T) => string,
  add: (same: T[]) => Partial<T> = () => ({}),
): T[] {
  return [...Map.groupBy(rows, keyOf).values()]
    .flatMap((same) =>
      same[0] ? { ...same[0], ...add(same), base: sumOf(same, (row) => row.base) } : []
    )
    .sort((a, b) => Math.abs(b.base) - Math.abs(a.base) || (keyOf(a) < keyOf(b) ? -1 : 1));
}

function counted(cases: readonly Case[], rules: RegExp): Case[] {
  return cases.filter(({ rule, shares }) => rules.test(rule ?? "") && shares.accrual.length > 0);
}

/** Reads the VAT IDs that the ZM of these cases needs, and then lists their entries. */
export async function zmLister(
  books: Books,
  cases: readonly Case[],
): Promise<(entries: readonly Entry[]) => ZmRow[]> {
  const sales = counted(cases, /^eu_(goods|service)$/).map(({ document }) => document);
  const vatIdOf = await vatIdLookup(books, sales);
  return (entries) =>
    merge(
      entries.flatMap(({ kz, document, base }) => {
        const type = ZM_TYPES[kz];
        if (!type) return [];
        return {
          vatId: vatIdOf(document)?.replace(/[\s.-]/g, "").toUpperCase(),
          contact: document.contactName,
          type,
          base,
        };
      }),
      ({ vatId, contact, type }) => `${vatId ?? contact} ${type}`,
    );
}

/** Reads the countries that the OSS return of these cases needs, and then lists their sales. */
export async function ossLister(
  books: Books,
  cases: readonly Case[],
): Promise<(slicesOf: Evidence["slicesOf"]) => OssRow[]> {
  const sales = counted(cases, /^oss_/);
  // The country of supply may be missing on read; the address then stands for it.
  const isStated = sales.every(({ document }) => document.deliveryCountry);
  const entryOf = isStated ? undefined : await tableLookup(books, "countries");
  const countryOf = ({ deliveryCountry, countryId }: Document): string | undefined =>
    deliveryCountry ?? entryOf?.(countryId)?.code ?? undefined;
  return (slicesOf) =>
    merge(
      sales.flatMap((known) =>
        ratedShares(known, slicesOf(known), "accrual").map(({ rate, net, tax }): OssRow => ({
          country: countryOf(known.document),
          rate,
          type: known.rule === "oss_goods" ? "goods" : "services",
          base: net,
          tax,
        }))
      ),
      ({ country, rate, type }) => `${country} ${rate} ${type}`,
      (same) => ({ tax: sumOf(same, (row) => row.tax) }),
    );
}
