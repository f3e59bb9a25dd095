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

/** A booking account of bookkeeping 2.0, with the tax rules and rates that it accepts. */
export const guidanceSchema = z.object({
  accountDatevId: wire.id,
  accountNumber: wire.text,
  accountName: wire.text,
  allowedReceiptTypes: z.array(z.string()).nullish(),
  allowedTaxRules: z.array(z.object({ id: wire.id, taxRates: z.array(wire.id).nullish() }))
    .nullish(),
}).transform((row) => ({
  id: row.accountDatevId,
  number: row.accountNumber,
  name: row.accountName ?? "",
  /** `expense`, `revenue`, `asset`… */
  uses: (row.allowedReceiptTypes ?? []).map((use) => use.toLowerCase()),
  taxRules: (row.allowedTaxRules ?? []).map(({ id, taxRates }) => ({
    id: Number(id),
    rates: (taxRates ?? []).map((word) => RATE_WORDS[word] ?? Number(word)).filter(Number.isFinite),
  })),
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
