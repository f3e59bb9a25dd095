/** What revenue and expenses can be grouped by. */
export const DIMENSIONS = [
  "month",
  "quarter",
  "year",
  "contact",
  "account",
  "tax_rule",
  "part",
  "cost_centre",
] as const;
export type Dimension = typeof DIMENSIONS[number];

export const LEDGER_SIDES = ["revenue", "expenses"] as const;
export type LedgerSide = typeof LEDGER_SIDES[number];
