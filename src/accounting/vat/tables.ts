/** The rates and the form of the German VAT return. */
import type { Day } from "../../core/day.ts";
import { inForce } from "../../core/in_force.ts";

const FIRST_RATES = { from: "1998-04-01", standard: 16, reduced: 7 };
const RATES = [
  FIRST_RATES,
  { from: "2007-01-01", standard: 19, reduced: 7 },
  { from: "2020-07-01", standard: 16, reduced: 5 },
  { from: "2021-01-01", standard: 19, reduced: 7 },
];

export function ratesOn(day: Day): { standard: number; reduced: number } {
  return inForce(RATES, day) ?? FIRST_RATES;
}

/** The year of the form USt 1 A whose boxes these are. */
export const FORM_YEAR = 2026;

/** `output` and `input` tax stand in the books; `owed` and `deducted` are self-assessed. */
export type TaxRole = "output" | "input" | "owed" | "deducted";

interface BoxDefinition {
  /** It takes a base, in whole euros. */
  base?: true;
  tax?: TaxRole;
  /** The form works the tax out from the base at this rate. */
  rate?: number;
}

const BASE = { base: true } as const;

/** In the order of the form. */
export const BOXES: ReadonlyMap<string, BoxDefinition> = new Map<string, BoxDefinition>([
  ["81", { base: true, tax: "output", rate: 19 }],
  ["86", { base: true, tax: "output", rate: 7 }],
  ["35", BASE],
  ["36", { tax: "output" }],
  ["41", BASE],
  ["43", BASE],
  ["48", BASE],
  ["89", { base: true, tax: "owed", rate: 19 }],
  ["93", { base: true, tax: "owed", rate: 7 }],
  ["95", BASE],
  ["98", { tax: "owed" }],
  ["46", BASE],
  ["47", { tax: "owed" }],
  ["84", BASE],
  ["85", { tax: "owed" }],
  ["60", BASE],
  ["21", BASE],
  ["45", BASE],
  ["66", { tax: "input" }],
  ["61", { tax: "deducted" }],
  ["62", { tax: "input" }],
  ["67", { tax: "deducted" }],
]);

/** What is left to pay. */
export const PAYABLE_BOX = "83";

/** What each box holds, short and in the form's language. */
export const BOX_NAMES: Readonly<Record<string, string>> = {
  81: "Umsätze 19 %",
  86: "Umsätze 7 %",
  35: "Umsätze zu anderen Sätzen",
  36: "Steuer zu 35",
  41: "EU-Lieferungen",
  43: "Ausfuhren",
  48: "steuerfrei ohne Vorsteuerabzug",
  89: "EU-Erwerbe 19 %",
  93: "EU-Erwerbe 7 %",
  95: "EU-Erwerbe zu anderen Sätzen",
  98: "Steuer zu 95",
  46: "§ 13b aus der EU",
  47: "Steuer zu 46",
  84: "§ 13b, andere",
  85: "Steuer zu 84",
  60: "eigene Umsätze nach § 13b",
  21: "Leistungen an EU-Unternehmen",
  45: "nicht steuerbar",
  66: "Vorsteuer",
  61: "Vorsteuer aus EU-Erwerben",
  62: "Einfuhrumsatzsteuer",
  67: "Vorsteuer aus § 13b",
  [PAYABLE_BOX]: "Vorauszahlung",
};

/** The box of each kind of sale that carries no German tax. */
export const TAX_FREE_BOXES: Readonly<Record<string, string>> = {
  export: "43",
  eu_goods: "41",
  exempt: "48",
  reverse_charge_sale: "60",
  small_business: "48",
  non_eu_service: "45",
  oss_goods: "45",
  oss_electronic: "45",
  oss_other: "45",
  eu_service: "21",
};

/** Above this in a quarter, goods go into a monthly ZM, § 18a (1) UStG. */
export const MONTHLY_ZM_LIMITS = [{ from: "2012-01-01", limit: 5_000_000 }];
