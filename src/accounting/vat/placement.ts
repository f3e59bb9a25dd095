/** Into which boxes of the return the parts of a document go. */
import { type Cents, scale, type Sums } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { supplyDay } from "../ledger/posting.ts";
import { germanRule } from "../tax/rules.ts";
import { ratesOn, TAX_FREE_BOXES } from "./tables.ts";
import type { Treatment } from "./timing.ts";

/** The part of a document at one rate. */
export interface RatedSlice extends Sums {
  rate: number;
  isImportVat?: boolean;
}

/** In a box, or in none for the reason given. */
type Placed = { base: Cents; tax: Cents } & ({ kz: string } | { reason: Phrase });

const GERMAN_RATES = [19, 7, 16, 5];

/** Rounding per position, or from gross prices, moves the tax by this much. */
const ROUNDING_CENTS = 1;

/**
 * The one rate of a document, if its header leaves no doubt. Tax at the highest rate rules out
 * any mix, while what looks like the reduced rate may be a mix of the others.
 */
export function headerRate(document: Document, { rule }: Treatment): number | undefined {
  const { net, tax } = document;
  const { standard, reduced } = ratesOn(supplyDay(document));
  const isAt = (rate: number): boolean => Math.abs(tax * 100 - net * rate) <= ROUNDING_CENTS * 100;
  if (rule === "input_vat") return [standard, reduced].find(isAt);
  if (rule === "standard") return tax === 0 ? 0 : [standard].find(isAt);
  return rule === "eu_acquisition" || rule?.startsWith("oss_") ? undefined : 0;
}

/** A base and its tax, which share a box only at the rates that the form prints. */
function taxed(base: Cents, tax: Cents, baseBox: string, taxBox = baseBox): Placed[] {
  if (baseBox === taxBox) return [{ kz: baseBox, base, tax }];
  return [{ kz: baseBox, base, tax: 0 }, { kz: taxBox, base: 0, tax }];
}

function unplaced(base: Cents, tax: Cents, en: string, de: string): Placed[] {
  return [{ reason: { en, de }, base, tax }];
}

function placeSale({ net, tax, rate }: RatedSlice, rule: string): Placed[] {
  if (rule === "standard") {
    if (rate === 19 || rate === 7) return taxed(net, tax, rate === 19 ? "81" : "86");
    if (rate !== 0) return taxed(net, tax, "35", "36");
    if (tax !== 0) return unplaced(net, tax, "no position tells its rate", "Steuersatz unbekannt");
    return unplaced(net, tax, "taxable sale at 0 %", "steuerpflichtiger Umsatz zu 0 %");
  }
  const kz = TAX_FREE_BOXES[rule];
  if (!kz) {
    return unplaced(net, tax, `sale under the rule ${rule}`, `Umsatz als ${germanRule(rule)}`);
  }
  const isShown = tax !== 0 && !rule.startsWith("oss_");
  const shown = unplaced(
    0,
    tax,
    "VAT shown on a tax-free sale is owed (§ 14c UStG)",
    "ausgewiesene Steuer auf steuerfreien Umsatz wird geschuldet (§ 14c UStG)",
  );
  return [{ kz, base: net, tax: 0 }, ...isShown ? shown : []];
}

function placeInput({ net, tax, gross, rate, isImportVat }: RatedSlice): Placed[] {
  if (isImportVat) return [{ kz: "62", base: 0, tax: gross }];
  if (tax === 0) return [];
  // Where no position tells the rate, the rule says that the tax is deductible.
  if (rate === 0 || GERMAN_RATES.includes(rate)) return [{ kz: "66", base: 0, tax }];
  return unplaced(
    net,
    tax,
    `${rate} % is no German rate`,
    `${rate} % ist kein deutscher Steuersatz`,
  );
}

/** sevDesk stores no tax for these, so the standard rate is assumed unless a position has one. */
function placeAcquisition({ net, rate }: RatedSlice, standard: number): Placed[] {
  const applied = rate || standard;
  const tax = scale(net, applied, 100);
  const kz = { 19: "89", 7: "93" }[applied];
  return [...kz ? taxed(net, tax, kz) : taxed(net, tax, "95", "98"), { kz: "61", base: 0, tax }];
}

function placePurchase(slice: RatedSlice, document: Document, treatment: Treatment): Placed[] {
  const { rule = "", isEuService } = treatment;
  const { net } = slice;
  const { standard } = ratesOn(supplyDay(document));
  if (rule === "input_vat") return placeInput(slice);
  if (rule === "no_input_vat") return [];
  if (rule === "eu_acquisition") return placeAcquisition(slice, standard);
  if (!rule.startsWith("reverse_charge") || rule === "reverse_charge_sale") {
    return unplaced(
      net,
      slice.tax,
      `purchase under the rule ${rule}`,
      `Einkauf als ${germanRule(rule)}`,
    );
  }
  const tax = scale(net, standard, 100);
  const owed = isEuService ? taxed(net, tax, "46", "47") : taxed(net, tax, "84", "85");
  return rule === "reverse_charge_no_deduction" ? owed : [...owed, { kz: "67", base: 0, tax }];
}

export function place(slice: RatedSlice, document: Document, treatment: Treatment): Placed[] {
  if (treatment.rule === undefined) {
    const stored = document.taxRule ? `rule ${document.taxRule}` : `type ${document.taxType}`;
    const german = `Steuerregel ${document.taxRule ?? document.taxType} ist nicht eindeutig`;
    return unplaced(slice.net, slice.tax, `tax ${stored} names no box`, german);
  }
  return document.side === "revenue"
    ? placeSale(slice, treatment.rule)
    : placePurchase(slice, document, treatment);
}
