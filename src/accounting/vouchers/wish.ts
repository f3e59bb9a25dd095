import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Difference } from "../../sevdesk/wire/banking.ts";

export interface PositionWish {
  gross?: Cents;
  net?: Cents;
  taxRate: number;
  account?: string;
  text?: string;
  asset?: boolean;
}

/** What a person says about one voucher. The rest comes from the file, the bank line or the books. */
export interface VoucherWish {
  /** An existing one to change. */
  voucher?: string;
  file?: string;
  supplier?: string;
  side?: Document["side"];
  number?: string;
  date?: Day;
  deliveryDate?: Day;
  dueDate?: Day;
  account?: string;
  taxRule?: string;
  positions?: PositionWish[];
  currency?: string;
  exchangeRate?: number;
  costCentre?: string;
  /** It is no duplicate though it looks like one, and is ours though it is addressed otherwise. */
  force?: boolean;
  transaction?: string;
  bankAccount?: string;
  paidOn?: Day;
  paidAmount?: Cents;
  difference?: Difference;
}
