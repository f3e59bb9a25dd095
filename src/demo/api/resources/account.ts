/** What an account holds beside its books: the company, users, tags, files and returns. */
import { createHash } from "node:crypto";
import { daysBetween } from "../../../core/day.ts";
import { formatMoney } from "../../../core/money.ts";
import { byId } from "../../books/books.ts";
import { isDraft } from "../../books/documents.ts";
import { bytesOf } from "../../files/content.ts";
import type { Company, Ledger, Mail, StoredFile, VatReturn } from "../../ledger.ts";
import { KINDS } from "../../tables/kinds.ts";
import { NET_BOXES } from "../../tables/tax_rules.ts";
import { isoAt, isoDay } from "../../time.ts";
import type { Row } from "../exchange.ts";
import { equals } from "../filters.ts";
import { defineResource } from "../resource.ts";
import { documentRef, flag, ref } from "../values.ts";

export const company = defineResource<Company>({
  model: "SevClient",
  rows: (ledger) => [ledger.company],
  fields: (row) => ({
    name: row.name,
    addressStreet: row.street,
    addressZip: row.zip,
    addressCity: row.city,
    addressCountry: ref("StaticCountry", "1"),
    contactEmail: row.email,
    contactPhone: row.phone,
    vatNumber: row.vatId,
    taxNumber: row.taxNumber,
    bankIban: row.iban,
    bankBic: row.bic,
    smallSettlement: flag(row.smallBusiness),
    chartOfAccounts: "SKR03",
    defaultCurrency: "EUR",
    defaultTimeToPay: String(row.timeToPay),
    accountantNumber: row.accountantNumber,
    accountantClientNumber: row.accountantClientNumber,
    accountingYearBegin: isoDay(row.accountingYearBegin),
  }),
});

export const users = defineResource<Ledger["users"][number]>({
  model: "SevUser",
  rows: (ledger) => ledger.users,
  fields: ({ name, email }) => {
    const [firstName, lastName] = name.split(" ");
    return { fullname: name, firstName, lastName, username: email, email, role: "admin" };
  },
});

export const costCentres = defineResource<Ledger["costCentres"][number]>({
  model: "CostCentre",
  rows: (ledger) => ledger.costCentres,
  fields: ({ number, name }) => ({ number, name, status: "100" }),
});

export const tags = defineResource<Ledger["tags"][number]>({
  model: "Tag",
  rows: (ledger) => ledger.tags,
  filters: { name: equals((row) => row.name) },
  fields: ({ name }) => ({ name }),
});

export const tagRelations = defineResource<Ledger["tagRelations"][number]>({
  model: "TagRelation",
  rows: (ledger) => ledger.tagRelations,
  filters: {
    "tag[id]": equals((row) => row.tagId),
    "object[id]": (id, query) => ({ document }) =>
      document.id === id && KINDS[document.kind].model === query["object[objectName]"],
  },
  fields: (row) => ({ tag: ref("Tag", row.tagId), object: documentRef(row.document) }),
});

export const mails = defineResource<Mail>({
  model: "Email",
  rows: (ledger) => ledger.mails,
  fields: ({ document, to, cc, bcc, subject, text }, { ledger }) => (
    { object: documentRef(document), from: ledger.company.email, to, cc, bcc, subject, text }
  ),
});

export function fileFields(file: StoredFile): Row {
  const bytes = bytesOf(file);
  return {
    filename: file.name,
    extension: file.name.split(".").at(-1),
    mimeType: file.mime,
    filesize: String(bytes.length),
    contentHash: createHash("sha256").update(bytes).digest("hex"),
  };
}

/** The list leaves out the receipts of drafts, and only a row read by id has the hash. */
export const files = defineResource<StoredFile & { listed?: true }>({
  model: "Document",
  rows: ({ files, documents }) => {
    const hidden = new Set(documents.voucher.filter(isDraft).map(({ fileId }) => fileId));
    return files.filter(({ id }) => !hidden.has(id)).map((file) => ({ ...file, listed: true }));
  },
  find: (ledger, id) => byId(ledger.files, id),
  fields: (row) => ({ ...fileFields(row), ...row.listed && { contentHash: undefined } }),
});

const BASE_BOXES = ["81", "86", ...Object.values(NET_BOXES)];

export const vatReturns = defineResource<VatReturn>({
  model: "VatReport",
  rows: (ledger) => ledger.vatReturns,
  fields: ({ created, from, to, values, testCase }) => {
    const isMonth = daysBetween(from, to) < 31;
    const month = Number(to.slice(5, 7));
    const boxes = Object.entries(values).map(([box, amount]) =>
      [box, BASE_BOXES.includes(box) ? Math.trunc(amount / 100) : formatMoney(amount)] as const
    );
    return {
      reportDate: isoAt(created),
      reportingYear: to.slice(0, 4),
      reportingPeriod: String(isMonth ? month : month / 3),
      reportingPeriodCode: isMonth ? "monthly" : "quarterly",
      reportingValues: JSON.stringify(Object.fromEntries(boxes)),
      testCase: flag(testCase),
      actualTaxation: "0",
      corrected: "0",
    };
  },
});
