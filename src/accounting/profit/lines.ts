/** Sorts money into the lines of the EÜR. */
import { inForce } from "../../core/in_force.ts";
import { type Cents, scale, sumOf } from "../../core/money.ts";
import { isOutOfScope } from "../ledger/posting.ts";
import { germanRule, taxRuleName } from "../tax/rules.ts";
import type { Flow } from "./flows.ts";

/** The net price up to which an asset may be written off at once, § 6 (2) EStG. */
const LOW_VALUE_LIMITS = [
  { from: "2010-01-01", limit: 41_000 },
  { from: "2018-01-01", limit: 80_000 },
];
const ENTERTAINMENT_PERCENT = 70;

export type Section = "income" | "expenses" | "assets" | "notDeductible" | "neutral";

export interface Line {
  section: Section;
  key: string;
  /** In `neutral`, money in is positive. */
  amount: Cents;
  /** Only a share of it is deductible. */
  isEntertainment?: boolean;
}

/** Lines are German, like the accounts beside them and the tax form that they go into. */
const VAT_LINES = {
  collected: "Vereinnahmte Umsatzsteuer",
  refunded: "Vom Finanzamt erstattete Umsatzsteuer",
  input: "Gezahlte Vorsteuer",
  paid: "An das Finanzamt gezahlte Umsatzsteuer",
} as const;

export function isAboveLowValue({ price, settlement }: Flow): boolean {
  return price > (inForce(LOW_VALUE_LIMITS, settlement.document.date)?.limit ?? 0);
}

function isAsset(flow: Flow): boolean {
  const { account, position } = flow;
  // A position on the account for low-value assets can hold several, so its price proves nothing.
  if (account?.role === "low_value_asset") return false;
  if (position?.isLowValue) return isAboveLowValue(flow);
  return account?.role === "asset" || position?.isAsset === true;
}

function keyOf({ account, rule, settlement: { document }, isExcess }: Flow): string {
  if (isExcess) return "Überzahlungen";
  const what = document.side === "revenue" ? "Erlöse" : "Provisionen";
  const name = germanRule(rule?.name ?? taxRuleName(document));
  return account?.label ?? `${document.kind === "voucher" ? "Ohne Konto" : what} (${name})`;
}

function vatOfficeLine(moneyIn: Cents): Line {
  return moneyIn > 0
    ? { section: "income", key: VAT_LINES.refunded, amount: moneyIn }
    : { section: "expenses", key: VAT_LINES.paid, amount: -moneyIn };
}

/** An account decides; the tax rule stands in where there is none. Wages are out of scope, too. */
function isNeutral({ account, rule }: Flow): boolean {
  return account?.role ? account.role === "neutral" : isOutOfScope(rule);
}

function isNotDeductible({ account }: Flow): boolean {
  return account?.role === "not_deductible" || account?.role === "entertainment_rest";
}

function costLines(flow: Flow): Line[] {
  const { account, rule, gross, isEntertainment } = flow;
  if (account?.role === "import_vat") {
    return [{ section: "expenses", key: VAT_LINES.input, amount: gross }];
  }
  // VAT that cannot be deducted is part of the cost.
  const tax = rule?.name === "no_input_vat" ? 0 : flow.tax;
  const role = isNotDeductible(flow) ? "notDeductible" : "expenses";
  return [
    {
      section: isAsset(flow) ? "assets" : role,
      key: keyOf(flow),
      amount: gross - tax,
      isEntertainment,
    },
    { section: "expenses", key: VAT_LINES.input, amount: tax },
  ];
}

function linesOf(flow: Flow): Line[] {
  const { account, rule, gross, tax, settlement: { document } } = flow;
  const moneyIn = document.side === "revenue" ? gross : -gross;
  const isVat = rule?.name === "vat_payment" || account?.role?.startsWith("vat_");
  if (isVat) return [vatOfficeLine(moneyIn)];
  if (isNeutral(flow)) return [{ section: "neutral", key: keyOf(flow), amount: moneyIn }];
  if (document.side === "expense") return costLines(flow);
  // The refund of what was no expense, such as trade tax, is no income.
  const own: Line = isNotDeductible(flow)
    ? { section: "notDeductible", key: keyOf(flow), amount: tax - gross }
    : { section: "income", key: keyOf(flow), amount: gross - tax };
  return [
    own,
    { section: "income", key: VAT_LINES.collected, amount: tax },
  ];
}

/** One line for each account and section, the largest first. */
export function sumLines(flows: readonly Flow[]): Line[] {
  const groups = Map.groupBy(
    flows.flatMap(linesOf),
    ({ section, key, isEntertainment = false }) => `${section} ${key} ${isEntertainment}`,
  );
  return [...groups.values()].flatMap((same): Line[] => {
    const [first] = same;
    const amount = sumOf(same, (line) => line.amount);
    if (!first || amount === 0) return [];
    if (first.section !== "expenses" || !first.isEntertainment) return [{ ...first, amount }];
    const allowed = scale(amount, ENTERTAINMENT_PERCENT, 100);
    return [
      { ...first, key: `${first.key} (${ENTERTAINMENT_PERCENT} %)`, amount: allowed },
      { ...first, section: "notDeductible", amount: amount - allowed },
    ];
  }).sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount) || (a.key < b.key ? -1 : 1));
}
