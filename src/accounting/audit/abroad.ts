/** Checks on business across the border. */
import type { Document } from "../../sevdesk/wire/document.ts";
import { accountLookup } from "../booking_accounts/read.ts";
import type { Books } from "../books.ts";
import { type Whereabouts, whereaboutsLookup } from "../contacts/whereabouts.ts";
import { cancelledBy } from "../documents/cancellations.ts";
import { positionLookup } from "../documents/positions.ts";
import { countryOfVatId, hasForeignForm } from "../tax/eu.ts";
import { taxRuleName } from "../tax/rules.ts";
import { type Flaw, flawOf } from "./flaw.ts";

/** Costs that are taxed where they arise, or not at all, so that § 13b does not apply. */
const NO_REVERSE_CHARGE =
  /reise|übernacht|bewirt|verpfleg|fahrt|kfz|versicher|geldverkehr|zins|zoll|zölle|einfuhr|steuer\b|gehäl|löhne/i;

/** Why the supplier seems to be abroad. A German VAT ID or address settles it the other way. */
function signOfAbroad(voucher: Document, { vatId, countries }: Whereabouts): string | undefined {
  const registered = countryOfVatId(vatId);
  if (registered) return registered === "DE" ? undefined : `VAT ID from ${registered}`;
  if (countries.length > 0) {
    return countries.includes("DE") ? undefined : `address in ${countries[0]}`;
  }
  if (voucher.tax !== 0) return undefined;
  if (voucher.foreign) return `billed in ${voucher.currency}`;
  return hasForeignForm(voucher.contactName) ? "foreign legal form" : undefined;
}

export async function missingReverseCharge(
  books: Books,
  vouchers: readonly Document[],
): Promise<Flaw[]> {
  const whereabouts = await whereaboutsLookup(books);
  const signOf = (voucher: Document): string | undefined =>
    signOfAbroad(voucher, whereabouts(voucher));
  const suspects = vouchers.filter((row) =>
    ["input_vat", "no_input_vat"].includes(taxRuleName(row)) && signOf(row)
  );
  const positionsOf = await positionLookup(books, suspects);
  const accountOf = await accountLookup(books, suspects.flatMap((row) => positionsOf(row) ?? []));
  const isExempt = (voucher: Document): boolean => {
    const names = (positionsOf(voucher) ?? []).map((row) => accountOf(row)?.name ?? "");
    return names.length > 0 && names.every((name) => NO_REVERSE_CHARGE.test(name));
  };
  return suspects.filter((row) => !isExempt(row)).map((row) => flawOf(row, { note: signOf(row) }));
}

/** `documents` reach past the period, so that later cancellations are among them. */
export async function missingVatIds(books: Books, documents: readonly Document[]): Promise<Flaw[]> {
  const whereabouts = await whereaboutsLookup(books);
  const cancelled = cancelledBy(documents);
  return documents.flatMap((row) => {
    const exempt = ["eu_goods", "eu_service", "legacy_eu"].includes(taxRuleName(row));
    if (!exempt || row.kind === "credit_note" || row.side !== "revenue") return [];
    if (row.type === "cancellation" || (row.kind === "invoice" && cancelled.has(row.id))) return [];
    const country = countryOfVatId(whereabouts(row).vatId);
    if (country && country !== "DE") return [];
    return flawOf(row, { relatedId: row.contactId ?? undefined, note: country && "German VAT ID" });
  });
}
