/** The write tools, on one record each. Every plan names the company, which is one of its `1`s. */
import { E_INVOICE_DUTY } from "../../src/accounting/tax/e_invoice_duty.ts";
import { addMonths } from "../../src/core/day.ts";
import { inForce } from "../../src/core/in_force.ts";
import { sumOf } from "../../src/core/money.ts";
import { calendarPeriod, formatPeriod } from "../../src/core/period.ts";
import type { Ledger } from "../../src/demo/ledger.ts";
import { COUNTRIES } from "../../src/demo/tables/countries.ts";
import type { Case } from "./cases.ts";
import type { Round } from "./floor.ts";
import { RECEIPT, STATEMENT } from "./samples.ts";
import { QUARTER, TODAY } from "./stage.ts";
import { CUSTOMER, last, matching, plainInvoices, voucherHistory, within } from "./stock.ts";

const positions = [{ name: "Beratung", quantity: 12, price: 95, taxRate: 19 }];
/** The countries, the company, its system, units and users, and the record that was named. */
const DRAFTING: Round = [COUNTRIES.length, 1, 1, 1, 1, 1];

function write(
  tool: string,
  args: Record<string, unknown>,
  steps: number | undefined,
  ...needs: Round[]
): Case {
  return { name: tool, question: [tool, { ...args, dryRun: true }], needs, steps };
}

function masterData({ contacts, parts }: Ledger): Case[] {
  const email = "post@sturmvogel.example";
  const channels = sumOf(contacts, (contact) => contact.channels.length);
  const part = { name: "Lektorat", unit: "hour", priceNet: 70, taxRate: 19 };
  return [
    // Its likely duplicates are found by folded name and by address, which no filter does.
    write("contact_create", { name: "Sturmvogel GmbH", email }, 2, [contacts.length, channels, 1]),
    write("contact_update", { contact: CUSTOMER, email }, 1, [1, 1, 1], [1]),
    write("part_create", part, 1, [parts.length, 1, 1, 1]),
    write("part_update", { part: "Workshop", priceNet: 1234.5 }, 1, [parts.length, 1, 1, 1]),
  ];
}

/** For a time, an e-invoice is due to a German address above a turnover in the year before. */
function turnover({ documents: { invoice, credit_note } }: Ledger): Round {
  const before = calendarPeriod(addMonths(TODAY, -12), 12);
  const depends = inForce(E_INVOICE_DUTY, TODAY)?.above;
  return depends ? [within(invoice, before), within(credit_note, before), 1] : [];
}

function sales(ledger: Ledger): Case[] {
  const draft = `id:${last(plainInvoices(ledger, 100)).id}`;
  const invoice = last(plainInvoices(ledger, 1000)).number;
  const credited = [{ name: "Nachlass", price: 1 }];
  const edit = { kind: "invoice", document: draft, title: "Rechnung für Dezember" };
  const fresh = { contact: CUSTOMER, positions, eInvoice: false };
  return [
    write("invoice_create", fresh, 1, DRAFTING, [1, 1, 1], turnover(ledger)),
    write("order_create", { contact: CUSTOMER, positions }, 2, DRAFTING, [1, 1, 1]),
    write("credit_note_create", { invoice, positions: credited }, 2, DRAFTING, [1, 1, 1, 1, 1]),
    write("document_update", edit, 1, [...DRAFTING, 1, 1], [1, 1], turnover(ledger)),
  ];
}

function lifecycle(ledger: Ledger): Case[] {
  const drafts = [`id:${last(plainInvoices(ledger, 100)).id}`];
  const open = plainInvoices(ledger, 200);
  const [overdue, newest] = [last(open.slice(0, 1)).number, last(open).number];
  const named = { kind: "invoice", documents: [newest] };
  const template = last(ledger.documents.invoice.filter(({ type }) => type === "WKR"));
  const line = last(ledger.transactions.filter((row) => row.status === 100 && row.amount > 100));
  const payment = { kind: "invoice", document: newest, transaction: line.id, amount: 1 };
  return [
    write("reminder_create", { invoices: [overdue] }, 2, [1, 1, ...matching(ledger)], [1, 1]),
    write("document_finalize", { kind: "invoice", documents: drafts }, 1, [1, 1, 1, 1]),
    write("document_reset", { ...named, to: "draft" }, 1, [1, 1], [1]),
    write("document_enshrine", named, 1, [1, 1]),
    write("document_send", { ...named, to: "post@example.com" }, 1, [1, 1], [1]),
    write("payment_book", { payments: [payment] }, 1, [1, 1, 1, 1]),
    write("record_delete", { kind: "invoice", records: drafts }, 1, [1, 1]),
    write("invoice_cancel", { invoices: [newest] }, 1, [1, 1], [1]),
    write("invoice_schedule", { templates: [`id:${template.id}`], state: "paused" }, 1, [1, 1]),
    write("transaction_update", { transactions: [line.id], status: "private" }, 1, [1, 1]),
  ];
}

function files(ledger: Ledger): Case[] {
  const history = voucherHistory(ledger);
  const receipt = { file: RECEIPT, account: "4930" };
  const draft = last(ledger.documents.voucher.filter((row) => row.status === 50 && row.gross > 0));
  const renumbered = { voucher: `id:${draft.id}`, number: "Q-17" };
  const statement = { bankAccount: "Auszüge", createAccount: true, file: STATEMENT };
  const datev = { type: "datev", period: formatPeriod(QUARTER), clientNumber: 4711 };
  return [
    // The second round is for the hashes of the drafts' files.
    write("voucher_create", { vouchers: [receipt] }, 2, history, [1]),
    write("voucher_update", { vouchers: [renumbered] }, 1, [...history, 1, 1]),
    write("voucher_book", { vouchers: [{ ...receipt, bankAccount: "Kasse" }] }, 3, history, [1]),
    write("transaction_import", statement, 2, [1, 1]),
    // Applying it is waiting for a job of sevDesk's.
    write("export_create", datev, undefined, [1]),
  ];
}

export function writeCases(ledger: Ledger): Case[] {
  return [...masterData(ledger), ...sales(ledger), ...lifecycle(ledger), ...files(ledger)];
}
