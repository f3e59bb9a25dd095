/** Reads the documents that bear on a period's VAT, with just the details that each one needs. */
import { inPeriod, type Period } from "../../core/period.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { readGuidance } from "../booking_accounts/read.ts";
import { accountKey, roleLookup } from "../booking_accounts/roles.ts";
import type { Books } from "../books.ts";
import { whereaboutsLookup } from "../contacts/whereabouts.ts";
import { positionLookup } from "../documents/positions.ts";
import { isOutOfScope, slicesOf } from "../ledger/posting.ts";
import type { Settlement } from "../ledger/settlements.ts";
import { ruleLookup } from "../tax/booked_rules.ts";
import { countryOfVatId, isInEu } from "../tax/eu.ts";
import { headerRate, type RatedSlice } from "./placement.ts";
import { type Basis, mayCount, type Share, sharesOf, type Treatment } from "./timing.ts";

export interface Case extends Settlement, Treatment {
  /** What falls into the period. */
  shares: Record<Basis, Share[]>;
  /** Its box under § 13b depends on the supplier's country, which the books do not hold. */
  lacksCountry: boolean;
}

/** The rule without deduction serves for suppliers in and outside the EU alike. */
const ANY_COUNTRY = "reverse_charge_no_deduction";

async function countryLookup(
  books: Books,
  documents: readonly Document[],
): Promise<(document: Document) => string | undefined> {
  const isStated = documents.every((document) => countryOfVatId(document.vatId));
  const whereabouts = isStated ? undefined : await whereaboutsLookup(books);
  return (document) => {
    const { vatId = document.vatId, countries = [] } = whereabouts?.(document) ?? {};
    return countryOfVatId(vatId) ?? countries[0];
  };
}

export async function readCases(
  books: Books,
  settlements: readonly Settlement[],
  period: Period,
): Promise<Case[]> {
  const candidates = settlements.filter((settlement) => mayCount(settlement, period));
  const documents = candidates.map(({ document }) => document);
  const ruleOf = await ruleLookup(books, documents);
  const countryOf = await countryLookup(
    books,
    documents.filter((document) => ruleOf(document)?.name === ANY_COUNTRY),
  );
  return candidates.filter(({ document }) => !isOutOfScope(ruleOf(document))).map((settlement) => {
    const rule = ruleOf(settlement.document)?.name;
    const country = rule === ANY_COUNTRY ? countryOf(settlement.document) : "";
    const isEuService = rule === "reverse_charge_eu" || (isInEu(country) && country !== "DE");
    const inside = (basis: Basis): Share[] =>
      sharesOf(settlement, { rule, isEuService }, basis).filter(({ day }) => inPeriod(day, period));
    const shares = { accrual: inside("accrual"), cash: inside("cash") };
    return { ...settlement, rule, isEuService, shares, lacksCountry: country === undefined };
  });
}

/** Tells the parts by rate of any of `cases`. Positions are read where the header leaves doubt. */
export async function sliceLookup(
  books: Books,
  cases: readonly Case[],
): Promise<(known: Case) => RatedSlice[]> {
  const mixed = cases.filter((known) => headerRate(known.document, known) === undefined);
  const needsAccounts = mixed.some(({ document, rule }) =>
    rule === "input_vat" && document.tax === 0 && document.taxRule !== null
  );
  const [positionsOf] = await Promise.all([
    positionLookup(books, mixed.map(({ document }) => document), cases.length),
    needsAccounts && readGuidance(books),
  ]);
  // Import VAT is booked as an amount without tax of its own.
  const accountOf = await roleLookup(
    books,
    mixed.flatMap(({ document, rule }) => rule === "input_vat" && positionsOf(document) || [])
      .filter((position) => position.tax === 0),
  );
  return (known) => {
    const { document } = known;
    const rate = headerRate(document, known) ?? 0;
    return slicesOf(
      document,
      positionsOf(document),
      (position) => position.taxRate || accountKey(position),
    )
      .map(({ position, ...sums }) => ({
        ...sums,
        rate: position?.taxRate ?? rate,
        isImportVat: sums.tax === 0 && accountOf(position)?.role === "import_vat",
      }));
  };
}
