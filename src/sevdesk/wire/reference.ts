import * as z from "zod";
import * as wire from "./values.ts";

/** A row of any small lookup table. */
export const entrySchema = z.object({
  id: wire.id,
  name: wire.text,
  fullname: wire.text,
  username: wire.text,
  nameEn: wire.text,
  code: wire.text,
  number: wire.text,
  electronicInvoiceId: wire.text,
  translationCode: wire.text,
}).transform((row) => ({
  id: row.id,
  name: row.name ?? row.fullname ?? row.username ?? "",
  /** A country's ISO code, a cost centre's number, a payment method's UNTDID code. */
  code: row.code?.toUpperCase() ?? row.number ?? row.electronicInvoiceId,
  /** An English name, such as `HOUR` from `UNITY_HOUR`. */
  alias: row.nameEn ??
    row.translationCode?.replace(/^[A-Z]+_/, "").replaceAll("_", " ").toLowerCase() ?? null,
}));
export type Entry = z.output<typeof entrySchema>;

const RATE_WORDS: Readonly<Record<string, number>> = { ZERO: 0, SEVEN: 7, NINETEEN: 19 };

const allowedRuleSchema = wire.row((get) => ({
  id: Number(get("id", wire.id)),
  rates: get("taxRates", wire.texts).map((word) => RATE_WORDS[word] ?? Number(word))
    .filter(Number.isFinite),
}));
const allowedRulesSchema = wire.listOf(allowedRuleSchema);

/** A booking account of bookkeeping 2.0, with the tax rules and rates that it accepts. */
export const guidanceSchema = wire.row((get) => ({
  id: get("accountDatevId", wire.id),
  number: get("accountNumber", wire.text),
  name: get("accountName", wire.text) ?? "",
  /** `expense`, `revenue`, `asset`… */
  uses: get("allowedReceiptTypes", wire.texts).map((use) => use.toLowerCase()),
  taxRules: get("allowedTaxRules", allowedRulesSchema) ?? [],
}));
export type BookingAccount = z.output<typeof guidanceSchema>;

/** A booking account of bookkeeping 1.0. */
export const accountingTypeSchema = z.object({
  id: wire.id,
  name: wire.text,
  skr03: wire.text,
  skr04: wire.text,
});

export const companySchema = z.object({
  id: wire.id,
  name: wire.text,
  addressStreet: wire.text,
  addressZip: wire.text,
  addressCity: wire.text,
  addressCountry: wire.refId,
  contactEmail: wire.text,
  contactPhone: wire.text,
  vatNumber: wire.text,
  taxNumber: wire.text,
  bankIban: wire.text,
  bankBic: wire.text,
  smallSettlement: wire.flag,
  chartOfAccounts: wire.text,
  defaultTimeToPay: wire.number,
  accountantNumber: wire.text,
  accountantClientNumber: wire.text,
  accountingYearBegin: wire.day,
}).transform(({ smallSettlement, ...row }) => ({
  ...row,
  /** Kleinunternehmer under § 19 UStG. */
  smallBusiness: smallSettlement,
}));
export type CompanyRecord = z.output<typeof companySchema>;

export const versionSchema = z.object({ version: wire.number })
  .transform(({ version }) => version === 1 ? "1.0" as const : "2.0" as const);

/** A file that sevDesk holds. Its list leaves the hash out. */
export const storedFileSchema = z.object({
  id: wire.id,
  contentHash: wire.text,
  filesize: wire.number,
});

export const tagRelationSchema = z.object({ id: wire.id, tag: wire.refId, object: wire.anyRef });
export type TagRelation = z.output<typeof tagRelationSchema>;
