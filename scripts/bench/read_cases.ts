/** The read tools. A `1` is a record, or a table too short to matter. */
import { addMonths } from "../../src/core/day.ts";
import { sumOf } from "../../src/core/money.ts";
import { formatPeriod, inPeriod, type Period } from "../../src/core/period.ts";
import type { Document, Ledger } from "../../src/demo/ledger.ts";
import { COUNTRIES } from "../../src/demo/tables/countries.ts";
import type { Case } from "./cases.ts";
import type { Round } from "./floor.ts";
import { RECEIPT } from "./samples.ts";
import { QUARTER, TODAY, YEAR } from "./stage.ts";
import * as stock from "./stock.ts";

const { atStatus, count, CUSTOMER, GUIDANCE, within } = stock;

/** A page, and the row that shows whether another follows. */
const PAGE = 26;

function read(name: string, args: Record<string, unknown>, ...needs: Round[]): Case {
  return { name, question: [name.split(",")[0] ?? "", args], needs };
}

function records(ledger: Ledger): Case[] {
  const { contacts, documents: { invoice }, parts, transactions } = ledger;
  const { id } = stock.last(contacts.filter(({ name }) => name === CUSTOMER));
  const paid = { kind: "invoice", document: stock.last(stock.plainInvoices(ledger, 1000)).number };
  const cancellations = count(invoice, ({ type }) => type === "SR");
  return [
    read("account_get", {}, [1, 1]),
    read("reference_lookup", { type: "booking_accounts", text: "Büro" }, [1, GUIDANCE]),
    // It asks sevDesk nothing, and is held to one round trip.
    read("coverage_get", {}, [0]),
    read("api_get", { path: "/Part" }, [parts.length]),
    // sevDesk cannot sort them by name.
    read("contact_list", {}, [contacts.length, 1]),
    read("contact_get", { contact: CUSTOMER }, [1, 1, 1, 1, 1], [1, 1]),
    read("invoice_list", {}, [PAGE]),
    read("invoice_list, overdue", { overdue: true }, atStatus(invoice, 200, 750)),
    read("invoice_list, paid", { status: "paid" }, [PAGE, cancellations]),
    read("invoice_list, contact", { contact: CUSTOMER }, [1], [
      count(invoice, ({ contactId }) => contactId === id),
    ]),
    // No filter of sevDesk's finds words in any order and spelling.
    read("invoice_list, text", { text: "nordlicht" }, [invoice.length]),
    read("credit_note_list", {}, [PAGE]),
    read("order_list", {}, [PAGE]),
    read("voucher_list", { period: formatPeriod(QUARTER) }, [PAGE]),
    read("part_list", {}, [parts.length, 1]),
    read("document_get", paid, [1, 1], [1, 1, 1, 1, 1]),
    read("document_render", paid, [1], [0]),
    read("transaction_list", {}, [PAGE, 1]),
    read("transaction_list, open", { status: "open" }, [1, ...atStatus(transactions, 100, 200)]),
    read("transaction_list, in", { direction: "in" }, [PAGE, 1]),
  ];
}

function positionsOf(documents: readonly Document[], period: Period): number {
  return sumOf(documents, ({ date, positions }) => inPeriod(date, period) ? positions.length : 0);
}

/** No filter tests the day of supply or of an invoice's payment, so every header is needed. */
function history({ documents, payments }: Ledger, { from }: Period): Round {
  const { invoice, credit_note, voucher } = documents;
  return [invoice.length, credit_note.length, voucher.length, within(payments, { from }), 1];
}

/** Only the headers show which documents have several rates. */
function splitByRate({ documents }: Ledger): Round {
  return [documents.invoice, documents.voucher].map((rows) =>
    positionsOf(rows.filter(({ byRate }) => byRate.length > 1), QUARTER)
  );
}

export const REVENUE = { side: "revenue", period: formatPeriod(YEAR), groupBy: "month" };

function reports(ledger: Ledger): Case[] {
  const { contacts, documents: { invoice, credit_note, voucher }, transactions } = ledger;
  const period = formatPeriod(YEAR);
  const ofSide = (wanted: string): Document[] => voucher.filter(({ side }) => side === wanted);
  const open = stock.matching(ledger);
  const around = { from: addMonths(YEAR.from, -5), to: addMonths(YEAR.to, 5) };
  return [
    read(
      "ledger_summarize, revenue",
      REVENUE,
      [invoice, credit_note, ofSide("revenue")].map((rows) => within(rows, YEAR)),
    ),
    read("ledger_summarize, by account", { side: "expenses", period, groupBy: "account" }, [
      ...[credit_note, ofSide("expense")].map((rows) => within(rows, YEAR)),
      positionsOf(voucher, YEAR),
      GUIDANCE,
    ]),
    read("open_item_list", { side: "receivables" }, [
      ...[invoice, credit_note].flatMap((rows) => atStatus(rows, 200, 750)),
      ...atStatus(ofSide("revenue"), 100, 750),
      ...atStatus(transactions, 100),
      1,
    ]),
    read(
      "vat_summarize",
      { period: formatPeriod(QUARTER) },
      [...history(ledger, QUARTER), 1],
      splitByRate(ledger),
    ),
    read("profit_summarize", { period }, [
      ...history(ledger, YEAR),
      positionsOf(voucher, YEAR),
      GUIDANCE,
      ...atStatus(transactions, 100, 350),
    ]),
    read("cash_forecast", {}, [
      ...history(ledger, QUARTER),
      within(transactions, { from: addMonths(TODAY, -10) }),
      contacts.length,
      // Unbooked lines can be older, and the list of invoices hides templates.
      ...atStatus(transactions, 100, 200),
      1,
      1,
    ], [...splitByRate(ledger), ...ledger.bankAccounts.map(() => 0)]),
    // A gap in the numbers is one only if no invoice of any date fills it.
    read("books_audit", { period }, [
      invoice.length,
      ...[credit_note, voucher].map((rows) => within(rows, around)),
      contacts.length,
      sumOf(contacts, ({ addresses }) => addresses.length),
      ...open,
      // Drafts may have no date. The ones are reminders and the company.
      ...[invoice, credit_note].flatMap((rows) => atStatus(rows, 100)),
      ...atStatus(voucher, 50),
      COUNTRIES.length,
      GUIDANCE,
      1,
      1,
      // The accounts of vouchers from abroad show whether they lack § 13b.
    ], [1]),
    read("transaction_match", {}, open),
    read("receipt_parse", { files: [RECEIPT] }, [...stock.voucherHistory(ledger), ...open], [1]),
  ];
}

export function readCases(ledger: Ledger): Case[] {
  return [...records(ledger), ...reports(ledger)];
}
