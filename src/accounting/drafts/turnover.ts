import { type Cents, sumOf } from "../../core/money.ts";
import type { Books } from "../books.ts";
import { readDocuments } from "../documents.ts";
import { taxRuleName } from "../tax_rules.ts";

/** Sales that are not taxable in Germany, or exempt, are no turnover under § 19 (2) UStG. */
const LEFT_OUT = /^(non_eu_service|eu_service|oss_.*|exempt|out_of_scope_revenue|vat_payment)$/;

/** A year's net turnover, by document date. */
export async function readTurnover(books: Books, year: number): Promise<Cents> {
  const period = { from: `${year}-01-01`, to: `${year}-12-31` };
  // A past year is long and seldom changes, and rows that were kept are checked again anyway.
  const keeping = { ...books, live: false };
  const lists = await Promise.all(
    (["invoice", "credit_note", "voucher"] as const).map((kind) =>
      readDocuments(keeping, kind, { period, side: "revenue", lean: true })
    ),
  );
  const counted = lists.flat().filter((row) =>
    row.status !== "draft" && row.type !== "template" && !LEFT_OUT.test(taxRuleName(row))
  );
  return sumOf(counted, ({ kind, net }) => kind === "credit_note" ? -net : net);
}
