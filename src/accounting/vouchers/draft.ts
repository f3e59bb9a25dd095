/** Turns the facts of one voucher into what is saved: accounts, tax rule and positions. */
import { UserError } from "../../core/errors.ts";
import { canonicalJson } from "../../core/json.ts";
import { type Cents, formatMoney, scale, sumOf } from "../../core/money.ts";
import type { Warning } from "../../core/text.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { BookingAccount } from "../../sevdesk/wire/reference.ts";
import type { VoucherHeader, VoucherLine, VoucherSave } from "../../sevdesk/writes/vouchers.ts";
import type { Books } from "../books.ts";
import { findEntry } from "../reference.ts";
import { countryOfVatId, hasForeignForm } from "../tax/eu.ts";
import { findTaxRule, type TaxRule, taxRuleOf } from "../tax/rules.ts";
import { accountName, findBookingAccount } from "./accounts.ts";
import { exchangeRateOf } from "./exchange.ts";
import {
  type Facts,
  isBareLine,
  type Material,
  type Share,
  standingShares,
  wantedShares,
} from "./facts.ts";
import { accountsOf, type PositionsOf } from "./history.ts";
import { totalsOf } from "./invoice_facts.ts";
import {
  checkRule,
  chooseRule,
  countryAbroad,
  refuseOpenRule,
  type Regime,
  rulesFor,
  ruleWarnings,
  sharesUnder,
  type TaxCase,
  taxFieldsOf,
} from "./tax.ts";

export interface Case {
  material: Material;
  facts: Facts;
  /** The supplier's last vouchers, as far as account or rule are left to them. */
  precedents: Document[];
}

export interface Draft {
  save: VoucherSave;
  /** All of its positions, whether or not they are sent. */
  shares: Share[];
  standing: Share[];
  /** Its total in EUR, unless sevDesk picks the rate. */
  euros?: Cents;
  rule?: TaxRule;
  /** The name of the one that was asked for. */
  costCentre?: string;
  warnings?: Warning[];
}

/** A card payment has no IBAN, so the supplier and the currency must tell. */
function pointsAbroad({ currency, supplier }: Case["facts"], iban?: string | null): boolean {
  const registered = countryOfVatId(supplier.contact?.vatId ?? null);
  return /^(?!DE)[A-Z]{2}/i.test(iban ?? "") || currency !== "EUR" ||
    (registered ? registered !== "DE" : hasForeignForm(supplier.name));
}

export function taxCaseOf(
  { material, facts, precedents }: Case,
  shares: Share[],
  regime: Regime,
): TaxCase {
  const { existing, receipt, source } = material;
  const invoice = receipt?.result.invoice;
  return {
    ...regime,
    side: facts.side,
    shares,
    invoice,
    abroad: countryAbroad(invoice?.seller ?? { vatId: facts.supplier.contact?.vatId }),
    precedents: existing?.gross && taxRuleOf(existing) ? [existing] : precedents,
    domesticLine: isBareLine(material) && !pointsAbroad(facts, source?.line?.iban),
  };
}

async function withAccounts(
  books: Books,
  { material: { wish }, precedents }: Case,
  shares: readonly Share[],
  positionsOf: PositionsOf,
): Promise<Share[]> {
  const usual = accountsOf(precedents, positionsOf);
  const accountOf = async (share: Share, index: number): Promise<BookingAccount> => {
    const said = wish.positions?.[index]?.account ?? wish.account;
    if (said) return await findBookingAccount(books, said);
    const account = share.account ?? (usual.length === 1 ? usual[0] : undefined);
    if (account) return account;
    throw new UserError(
      usual.length > 0
        ? `Pass account: earlier vouchers went to ${usual.map(accountName).join(" and ")}.`
        : "Pass account: no earlier voucher of this supplier shows one. Look with " +
          "sevdesk_reference_lookup (type booking_accounts).",
    );
  };
  return await Promise.all(
    shares.map(async (share, index) => ({ ...share, account: await accountOf(share, index) })),
  );
}

/** A voucher keeps its own rule unless its side or its rates no longer fit that. */
function ruleOf(voucher: Case, taxCase: TaxCase): TaxRule | "kept" {
  const { wish, existing } = voucher.material;
  if (wish.taxRule) return findTaxRule(wish.taxRule);
  // The rule of a draft without amounts is a default that nobody chose.
  const chosen = existing?.gross && existing.side === taxCase.side ? existing : undefined;
  const own = chosen && taxRuleOf(chosen);
  const taxed = taxCase.shares.some(({ rate }) => rate !== 0);
  if (own && (!taxed || own.rates.length > 1)) return own;
  if (taxCase.legacy && chosen?.taxType && !own) return "kept";
  return chooseRule(taxCase) ?? refuseOpenRule(taxCase);
}

/** A bank line states no VAT, and a taxable sale at 0 % would leave out what is owed on it. */
function refuseUnratedSale({ material }: Case, taxCase: TaxCase): void {
  const { positions, taxRule } = material.wish;
  if (positions || !isBareLine(material) || taxCase.side !== "revenue") return;
  const rules = taxRule ? [findTaxRule(taxRule)] : rulesFor(taxCase);
  if (rules.length !== 1 || rules[0]?.name !== "standard") return;
  throw new UserError('It is a taxable sale. Pass its VAT rate, as positions: [{"taxRate": 19}].');
}

function checkTotal({ material: { receipt }, facts }: Case): void {
  const invoice = receipt?.result.invoice;
  if (!invoice) return;
  const { gross, payable } = totalsOf(invoice);
  const currency = invoice.currency ?? "EUR";
  if (facts.currency === currency && [gross, payable].includes(facts.total)) return;
  throw new UserError(
    `It would be booked at ${formatMoney(facts.total)} ${facts.currency}, and the e-invoice ` +
      `says ${formatMoney(gross)} ${currency}. Pass positions and currency as it has them.`,
  );
}

function linesOf(shares: readonly Share[], { legacy }: Regime): VoucherLine[] {
  return shares.map(({ account, ...share }) => ({
    ...share,
    accountId: account?.id ?? "",
    legacy,
  }));
}

function headerOf({ material, facts }: Case, costCentreId?: string): VoucherHeader {
  const { wish, existing } = material;
  const { supplier, total: _, ...stated } = facts;
  return {
    ...stated,
    contactId: supplier.contact?.id ?? (wish.supplier ? null : existing?.contactId) ?? null,
    contactName: supplier.name,
    costCentreId: costCentreId ?? existing?.costCentreId ?? null,
    taxRule: existing?.taxRule ?? null,
    taxType: existing?.taxType ?? null,
    taxSetId: existing?.taxSetId ?? null,
  };
}

/** Whether the positions need not be looked at: an unfinished draft may stay unfinished. */
function touchesHeaderOnly({ material: { wish, existing }, facts }: Case, final: boolean): boolean {
  const { positions, account, taxRule, side, exchangeRate } = wish;
  return existing !== undefined && (!final || existing.status !== "draft") &&
    facts.currency === "EUR" && existing.currency === "EUR" && facts.total === existing.gross &&
    !(positions || account || taxRule || side || exchangeRate);
}

export async function draftOf(
  books: Books,
  voucher: Case,
  { final, regime, positionsOf }: { final: boolean; regime: Regime; positionsOf: PositionsOf },
): Promise<Draft> {
  const { material, facts } = voucher;
  const { existing, wish } = material;
  const stored = existing ? positionsOf(existing) : [];
  const standing = existing ? standingShares(existing, stored) : [];
  const centre = wish.costCentre
    ? await findEntry(books, "cost_centres", wish.costCentre)
    : undefined;
  const base = { id: existing?.id, final, header: headerOf(voucher, centre?.id) };
  checkTotal(voucher);
  if (touchesHeaderOnly(voucher, final)) {
    return { save: base, shares: standing, standing, euros: facts.total, costCentre: centre?.name };
  }
  const wanted = wantedShares(material, facts, standing);
  if (facts.total === 0) throw new UserError("Its total is zero. Pass positions with amounts.");
  const taxCase = taxCaseOf(
    voucher,
    await withAccounts(books, voucher, wanted, positionsOf),
    regime,
  );
  refuseUnratedSale(voucher, taxCase);
  const chosen = ruleOf(voucher, taxCase);
  const rule = chosen === "kept" ? undefined : chosen;
  if (rule) checkRule(taxCase, rule);
  const shares = rule ? sharesUnder(rule, taxCase.shares) : [...taxCase.shares];
  const lines = linesOf(shares, regime);
  const exchangeRate = exchangeRateOf(material, facts);
  const untouched = facts.currency === "EUR" && existing?.currency === "EUR" &&
    (regime.legacy || stored.every(({ accountId }) => accountId)) &&
    canonicalJson(lines) === canonicalJson(linesOf(standing, regime));
  const euroRate = facts.currency === "EUR" ? 1 : exchangeRate;
  return {
    save: {
      ...base,
      header: { ...base.header, ...rule && taxFieldsOf(rule, regime) },
      positions: untouched
        ? undefined
        : { lines, replaced: stored.map(({ id }) => id), exchangeRate },
    },
    shares,
    standing,
    euros: euroRate && sumOf(shares, ({ gross }) => scale(gross, euroRate)),
    rule,
    costCentre: centre?.name,
    warnings: rule && ruleWarnings(taxCase, rule),
  };
}
