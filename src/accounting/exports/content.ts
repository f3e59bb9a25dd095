/** What each type of export holds, and what it must be told. */
import type { Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Period } from "../../core/period.ts";
import { toCsv } from "../../files/spreadsheet.ts";
import type { Books } from "../books.ts";
import type { Dimension } from "../ledger/dimensions.ts";
import { packDocuments } from "./archive.ts";
import { contactSheet, documentSheet, partSheet, transactionSheet } from "./lists.ts";
import { ledgerSheet, openItemSheet, profitSheet, type Report, vatSheet } from "./reports.ts";

/** The German name of each type, which also starts the name of its file. */
export const EXPORT_NAMES = {
  datev: "DATEV",
  documents: "Dokumente",
  invoices: "Rechnungen",
  credit_notes: "Gutschriften",
  orders: "Aufträge",
  vouchers: "Belege",
  transactions: "Umsätze",
  contacts: "Kontakte",
  parts: "Artikel",
  revenue: "Erlöse",
  expenses: "Ausgaben",
  receivables: "Forderungen",
  payables: "Verbindlichkeiten",
  vat: "UStVA",
  profit: "EÜR",
} as const;

type ExportType = keyof typeof EXPORT_NAMES;

interface ExportQuery {
  type: ExportType;
  period?: Period;
  groupBy?: Dimension;
}

export function periodOf({ type, period }: ExportQuery): Period {
  if (period) return period;
  throw new UserError(`Cannot export ${type} without a period. Pass one, such as 2026-Q3.`);
}

/** An argument without effect would make the file look narrower than it is. */
export function checkQuery(query: ExportQuery): void {
  const { type, period, groupBy } = query;
  const isLedger = type === "revenue" || type === "expenses";
  if (isLedger || ["datev", "documents", "vat", "profit"].includes(type)) periodOf(query);
  const idle = groupBy && !isLedger
    ? "groupBy"
    : period && (type === "contacts" || type === "parts") && "period";
  if (idle) throw new UserError(`Cannot export ${type} with ${idle}. Leave it out.`);
}

function readSheet(
  books: Books,
  query: ExportQuery,
  type: Exclude<ExportType, "datev" | "documents">,
): Promise<Report> {
  const { period, groupBy = "month" } = query;
  switch (type) {
    case "invoices":
      return documentSheet(books, "invoice", period);
    case "credit_notes":
      return documentSheet(books, "credit_note", period);
    case "orders":
      return documentSheet(books, "order", period);
    case "vouchers":
      return documentSheet(books, "voucher", period);
    case "transactions":
      return transactionSheet(books, period);
    case "contacts":
      return contactSheet(books);
    case "parts":
      return partSheet(books);
    case "revenue":
    case "expenses":
      return ledgerSheet(books, { side: type, period: periodOf(query), groupBy });
    case "receivables":
    case "payables":
      return openItemSheet(
        books,
        type,
        period && period.to < books.today ? period.to : books.today,
      );
    case "vat":
      return vatSheet(books, periodOf(query));
    case "profit":
      return profitSheet(books, periodOf(query));
  }
}

export type FileQuery = ExportQuery & { type: Exclude<ExportType, "datev"> };

export async function readContent(
  books: Books,
  query: FileQuery,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; facts: JsonObject }> {
  if (query.type === "documents") {
    const { bytes, ...facts } = await packDocuments(books, periodOf(query));
    return { bytes, facts };
  }
  const sheet = await readSheet(books, query, query.type);
  return { bytes: toCsv(sheet), facts: { rows: sheet.rows.length, warnings: sheet.warnings } };
}

export function defaultStem({ type, period }: ExportQuery, today: Day): string {
  return `${EXPORT_NAMES[type]} ${period ? `${period.from} ${period.to}` : today}`;
}
