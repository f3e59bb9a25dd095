import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";

interface VatLine {
  /** UNTDID 5305: `S` standard, `AE` reverse charge, `K` intra-EU supply, `E` exempt… */
  category: string | null;
  rate: number | null;
  base: Cents | null;
  tax: Cents | null;
}

export interface Party {
  name: string | null;
  vatId: string | null;
  country: string | null;
}

export interface Skonto {
  percent: number;
  /** From the issue date. */
  days: number;
}

/** Amounts are in `currency` and signed as written. `null`: the document does not say. */
export interface EInvoice {
  format: "ubl" | "ubl_credit_note" | "cii" | "zugferd1";
  number: string | null;
  /** UNTDID 1001: 380 invoice, 381 credit note, 384 correction, 389 self-billed… */
  typeCode: string | null;
  issueDate: Day | null;
  currency: string | null;
  seller: Party;
  buyer: Party;
  net: Cents | null;
  tax: Cents;
  gross: Cents | null;
  payable: Cents | null;
  vat: VatLine[];
  lineCount: number;
  /** The names of its first lines. */
  subject: string | null;
  iban: string | null;
  dueDate: Day | null;
  deliveryDate: Day | null;
  deliveryUntil: Day | null;
  skonto: Skonto | null;
}
