/** All that can be written of an invoice, credit note or order. Plain JSON, so plans store it. */
import type { Day } from "../core/day.ts";
import type { Language } from "../core/text.ts";
import type { DocumentKind } from "../core/toolsets.ts";
import type { DocumentType } from "./kinds.ts";

export type SalesKind = Exclude<DocumentKind, "voucher">;

export const INTERVALS = {
  weekly: "P1W",
  monthly: "P1M",
  quarterly: "P3M",
  half_yearly: "P6M",
  yearly: "P1Y",
} as const;

export const LANGUAGES = { de: "de_DE", en: "en_US" } as const;

/** The booking categories of a credit note that bills a supplier's service for them. */
export const SELF_BILLING = {
  commission: "PROVISION",
  royalty_assigned: "ROYALTY_ASSIGNED",
  royalty_unassigned: "ROYALTY_UNASSIGNED",
} as const;
type SelfBilling = keyof typeof SELF_BILLING;

/** The booking category of a credit note that lowers an invoice. */
export const REFUND = "UNDERACHIEVEMENT";

export interface Line {
  name: string;
  text: string | null;
  quantity: number;
  unitId: string;
  /** In the draft's currency, net or gross by its `netPrices`. */
  price: number;
  taxRate: number;
  discount: number;
  discountIsPercent: boolean;
  partId: string | null;
  optional: boolean;
}

/** On the whole document. A negative `value` is a surcharge. */
export interface Discount {
  value: number;
  isPercent: boolean;
  text: string;
}

export interface DraftAddress {
  /** The lines that are printed. */
  text: string | null;
  name: string | null;
  street: string | null;
  zip: string | null;
  city: string | null;
  countryId: string | null;
}

export interface DraftTax {
  /** The rule's word, which 1.0 does not store. */
  name: string;
  /** Bookkeeping 2.0. Without it, `taxType` and `taxSetId` count. */
  ruleId: number | null;
  taxType: string | null;
  taxSetId: string | null;
  text: string;
}

/** The part of an order that a partial or advance invoice bills. */
export interface Share {
  of: "percentage" | "net" | "gross";
  amount: number;
}

export interface Schedule {
  interval: keyof typeof INTERVALS;
  end: Day | null;
  generates: boolean;
}

export interface Draft {
  kind: SalesKind;
  type: DocumentType;
  number: string | null;
  /** `null` while the contact is still to be created. */
  contactId: string | null;
  contactName: string;
  address: DraftAddress;
  contactPersonId: string | null;
  date: Day;
  deliveryDate: Day | null;
  deliveryUntil: Day | null;
  title: string | null;
  /** HTML, like `footText`. */
  headText: string | null;
  footText: string | null;
  /** Of the texts that are filled in. */
  language: Language;
  reference: string | null;
  currency: string;
  netPrices: boolean;
  tax: DraftTax;
  /** ISO code of the country of supply under OSS. */
  deliveryCountry: string | null;
  lines: Line[];
  discount: Discount | null;
  paymentDays: number | null;
  skonto: { percent: number; days: number } | null;
  paymentMethodId: string | null;
  costCentreId: string | null;
  eInvoice: boolean;
  /** Of an order. */
  version?: number;
  /** A credit note lowers an invoice, or else bills a supplier's service for them. */
  creditedInvoiceId?: string;
  selfBilling?: SelfBilling;
  /** EUR per unit of `currency` on the invoice that it corrects. No documented field sets it. */
  correctedRate?: number;
  /** These three are set only when an invoice is created. */
  billedOrderId?: string;
  share?: Share;
  schedule?: Schedule;
}

/** A document as sevDesk holds it, with the rows that saving it again replaces. */
export interface Stored {
  id: string;
  draft: Draft;
  lineIds: string[];
  discountIds: string[];
}
