/** Finds the tax rule of documents from bookkeeping 1.0, whose header does not name one. */
import { byId } from "../../core/collections.ts";
import { readAll } from "../../sevdesk/lists.ts";
import { TAX_SETS } from "../../sevdesk/resources.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { TaxSet } from "../../sevdesk/wire/vat.ts";
import { readBookings, type Role } from "../booking_accounts/roles.ts";
import { type Books, once } from "../books.ts";

import { ruleById, type TaxRule, taxRuleOf } from "./rules.ts";

export type RuleLookup = (document: Document) => TaxRule | undefined;

/** The rule behind the boxes of the VAT return that a tax set names. */
const SALES: Readonly<Record<string, number>> = {
  81: 1,
  86: 1,
  35: 1,
  43: 2,
  41: 3,
  48: 4,
  60: 5,
  45: 17,
  21: 21,
};

function purchaseRule({ boxes }: TaxSet): number | undefined {
  const names = (...wanted: string[]): boolean => wanted.some((box) => boxes.includes(box));
  if (names("89", "93")) return 8;
  if (names("46", "84") && !names("67")) return 13;
  if (names("46", "84")) return names("46") ? 14 : 12;
  // One set can serve both sides, and then names only the box of sales.
  return names("66", "81", "86") ? 9 : undefined;
}

function ruleOfSet(set: TaxSet, side: Document["side"]): TaxRule | undefined {
  return ruleById(side === "revenue" ? SALES[set.boxes[0] ?? ""] : purchaseRule(set));
}

/** 1.0 has no rule for money that is no revenue or expense: only the account shows it. */
function ruleOfRoles(roles: (Role | undefined)[], side: Document["side"]): TaxRule | undefined {
  if (roles.length === 0) return undefined;
  if (roles.every((role) => role === "vat_prepayment" || role === "vat_payment")) {
    return ruleById(15);
  }
  const isNeutral = roles.every((role) => role === "neutral");
  return isNeutral ? ruleById(side === "revenue" ? 22 : 16) : undefined;
}

async function untaxedLookup(books: Books, legacy: readonly Document[]): Promise<RuleLookup> {
  const untaxed = legacy.filter(({ kind, tax }) => kind === "voucher" && tax === 0);
  const { positionsOf, accountOf } = await readBookings(books, untaxed);
  return (document) =>
    ruleOfRoles((positionsOf(document) ?? []).map((row) => accountOf(row)?.role), document.side);
}

/** Tells the rule of any of `documents`. Those of bookkeeping 2.0 cost no request. */
export async function ruleLookup(
  books: Books,
  documents: readonly Document[],
): Promise<RuleLookup> {
  const legacy = documents.filter((document) => document.taxRule === null);
  const [sets, byAccount] = await Promise.all([
    legacy.some((document) => document.taxType === "custom")
      ? once(books, "tax sets", () => readAll(books.api, TAX_SETS).then(byId))
      : undefined,
    untaxedLookup(books, legacy),
  ]);
  return (document) => {
    if (document.taxRule !== null) return taxRuleOf(document);
    const set = document.taxType === "custom" ? sets?.get(document.taxSetId ?? "") : undefined;
    return byAccount(document) ?? (set ? ruleOfSet(set, document.side) : taxRuleOf(document));
  };
}
