import { type Cents, sumOf } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { type TaxRule, taxRuleOf } from "../tax/rules.ts";
import { readSide } from "./entries.ts";
import { isOutOfScope, isPosted, signOf } from "./posting.ts";

/** § 19 (2) UStG leaves out most exempt sales, and all that are taxed abroad. */
export function isTurnover(rule: TaxRule | undefined): boolean {
  return !isOutOfScope(rule) && !/^(exempt|non_eu_service|eu_service|oss_)/.test(rule?.name ?? "");
}

/** The net turnover that was invoiced in `period`. `known` must hold all its documents. */
export async function readTurnover(
  books: Books,
  period: Period,
  known: Promise<Document[]> = readSide(books, "revenue", period),
): Promise<Cents> {
  const documents = (await known).filter(isPosted)
    .filter(({ side, date }) => side === "revenue" && inPeriod(date, period));
  return sumOf(documents, (row) => isTurnover(taxRuleOf(row)) ? signOf(row) * row.net : 0);
}
