/** Where sevDesk keeps what. Documents and reference tables have files of their own. */
import * as z from "zod";
import type { Day } from "../core/day.ts";
import type { Cents } from "../core/money.ts";
import { type List, readValue } from "./lists.ts";
import type { Selection } from "./newest.ts";
import type { Api } from "./request.ts";
import {
  bankAccountSchema,
  type Payment,
  paymentSchema,
  type Transaction,
  transactionSchema,
} from "./wire/banking.ts";
import { addressSchema, channelSchema, contactSchema } from "./wire/contact.ts";
import { partSchema } from "./wire/part.ts";
import {
  accountingTypeSchema,
  type BookingAccount,
  companySchema,
  guidanceSchema,
  storedFileSchema,
  tagRelationSchema,
  versionSchema,
} from "./wire/reference.ts";
import * as wire from "./wire/values.ts";
import { taxSetSchema, vatReportSchema } from "./wire/vat.ts";

export const ACCOUNTING_TYPES = { path: "/AccountingType", schema: accountingTypeSchema };
export const ADDRESSES = { path: "/ContactAddress", schema: addressSchema };
export const BANK_ACCOUNTS = { path: "/CheckAccount", schema: bankAccountSchema };
export const CHANNELS = { path: "/CommunicationWay", schema: channelSchema };
export const COMPANIES = { path: "/SevClient", schema: companySchema };
/** Without `depth`, sevDesk leaves persons out. */
export const CONTACTS = { path: "/Contact", query: { depth: 1 }, schema: contactSchema };
export const PARTS = { path: "/Part", schema: partSchema };
export const STORED_FILES = { path: "/Document", schema: storedFileSchema };
export const TAG_RELATIONS = { path: "/TagRelation", schema: tagRelationSchema };
export const TAX_SETS = { path: "/TaxSet", schema: taxSetSchema };
export const VAT_REPORTS = { path: "/VatReport", schema: vatReportSchema };

export const PAYMENTS: List<Payment> = {
  path: "/CheckAccountTransactionLog",
  schema: paymentSchema,
  sortKey: (row) => row.date,
};

export const TRANSACTIONS: List<Transaction> = {
  path: "/CheckAccountTransaction",
  schema: transactionSchema,
  dayOf: (row) => row.date,
  sortKey: (row) => row.valueDate,
};

export const DIRECTIONS: Record<"in" | "out", Selection<Transaction>> = {
  in: { query: { onlyCredit: true }, fits: ({ amount }) => amount > 0 },
  out: { query: { onlyDebit: true }, fits: ({ amount }) => amount < 0 },
};

/** The sum of an account's lines through the end of `day`. */
export function readBalance(api: Api, accountId: string, day: Day): Promise<Cents> {
  return readValue(api, `/CheckAccount/${accountId}/getBalanceAtDate`, wire.cents, { date: day });
}

/** The accounts of bookkeeping 2.0. `/AccountDatev` hides most of them; the guidance has all. */
export function fetchGuidance(api: Api): Promise<BookingAccount[]> {
  return readValue(api, "/ReceiptGuidance/forAllAccounts", z.array(guidanceSchema));
}

export function fetchSystemVersion(api: Api): Promise<"1.0" | "2.0"> {
  return readValue(api, "/Tools/bookkeepingSystemVersion", versionSchema);
}
