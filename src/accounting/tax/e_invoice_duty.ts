/** The duty to issue e-invoices to German businesses: § 14 and § 27 (38) UStG. */
import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";

/** By the day of supply: the turnover of the year before above which the duty applies. */
export const E_INVOICE_DUTY: readonly { from: Day; above?: Cents }[] = [
  { from: "2027-01-01", above: 800_000_00 },
  { from: "2028-01-01" },
];

/** Up to this gross amount an invoice is a Kleinbetragsrechnung, unless the buyer owes the tax. */
const SMALL_AMOUNT = 250_00;

/** Whether the duty covers a sale under that tax rule. `gross` is in EUR, if that is known. */
export function isCoveredSale(rule: string, gross: Cents = Infinity): boolean {
  return rule === "reverse_charge_sale" || (rule === "standard" && gross > SMALL_AMOUNT);
}
