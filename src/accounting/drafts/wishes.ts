import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import type { Language } from "../../core/text.ts";
import type { ContactWishes } from "../master_data/contact.ts";

export interface LineWish {
  name?: string;
  part?: string;
  text?: string;
  quantity?: number;
  unit?: string;
  price?: number;
  taxRate?: number;
  /** In percent. */
  discount?: number;
  optional?: boolean;
}

/** What a person said about a draft. The rest is kept or filled in; an empty text clears. */
export interface Wishes {
  contact?: string;
  newContact?: ContactWishes;
  positions?: LineWish[];
  pricesAre?: "net" | "gross";
  currency?: string;
  taxRule?: string;
  deliveryCountry?: string;
  date?: Day;
  servicePeriod?: Period;
  title?: string;
  headText?: string;
  footText?: string;
  reference?: string;
  discountPercent?: number;
  discountAmount?: Cents;
  paymentDays?: number;
  skontoPercent?: number;
  skontoDays?: number;
  paymentMethod?: string;
  costCentre?: string;
  contactPerson?: string;
  language?: Language;
  eInvoice?: boolean;
}

/** Those of `names` that were said. */
export function said<T extends object>(wishes: T, names: readonly (keyof T & string)[]): string[] {
  return names.filter((name) => wishes[name] !== undefined);
}
