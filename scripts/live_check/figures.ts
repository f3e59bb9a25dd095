/** Assumptions about what sevDesk's figures mean. */
import { isUnpaid, paymentSign, paymentsOf } from "../../src/accounting/open_items/amount.ts";
import { sumOf } from "../../src/core/money.ts";
import {
  bankAccountSchema,
  type Payment,
  transactionSchema,
} from "../../src/sevdesk/wire/banking.ts";
import type { Document } from "../../src/sevdesk/wire/document.ts";
import { companySchema } from "../../src/sevdesk/wire/reference.ts";
import type { Account, Assumption } from "./account.ts";
import { allHold, type Verdict } from "./finding.ts";

const GERMANY = "1";

function isNearer(value: number, expected: number, other: number): boolean {
  return Math.abs(value - expected) < Math.abs(value - other);
}

function logged(document: Document, log: readonly Payment[]): number {
  return paymentSign(document) * sumOf(paymentsOf(document, log), ({ amount }) => amount);
}

async function invoicesAndVouchers(account: Account): Promise<Document[]> {
  return (await Promise.all([account.documents("invoice"), account.documents("voucher")])).flat();
}

async function testFinalInvoices(account: Account): Promise<Verdict> {
  const [invoices, orders] = await Promise.all([
    account.documents("invoice"),
    account.documents("order"),
  ]);
  const issued = invoices.filter(({ status, origin }) =>
    status !== "draft" && origin?.objectName === "Order"
  );
  const byOrder = Map.groupBy(issued, ({ origin }) => origin?.id);
  const results = orders.flatMap(({ id, net }) => {
    const netOf = (...types: Document["type"][]): number =>
      sumOf(byOrder.get(id) ?? [], (invoice) => types.includes(invoice.type) ? invoice.net : 0);
    const [final, before] = [netOf("final"), netOf("advance", "partial")];
    return final && before ? isNearer(final, net - before, net) : [];
  });
  return allHold(results, "BROKEN");
}

async function testForeignPayments(account: Account): Promise<Verdict> {
  const results = (await invoicesAndVouchers(account)).flatMap(({ status, paid, gross, foreign }) =>
    // Where the two sums are close, a Skonto or a moved rate could pass for the other currency.
    status === "paid" && paid && foreign && Math.abs(foreign.gross / gross - 1) > 0.08
      ? isNearer(paid, gross, foreign.gross)
      : []
  );
  return allHold(results, "BROKEN");
}

async function testUnpaidCreditNotes(account: Account): Promise<Verdict> {
  const [notes, invoices, log] = await Promise.all([
    account.documents("credit_note"),
    account.documents("invoice"),
    account.log(),
  ]);
  const credited = new Set(
    notes.filter(({ status }) => status === "open").map(({ origin }) => origin?.id),
  );
  const results = invoices.filter((invoice) => credited.has(invoice.id) && isUnpaid(invoice))
    .map((invoice) => (invoice.paid ?? 0) === logged(invoice, log));
  return allHold(results, "BROKEN");
}

async function testPaymentLog(account: Account): Promise<Verdict> {
  const [documents, log] = await Promise.all([invoicesAndVouchers(account), account.log()]);
  const results = documents.flatMap((document) =>
    document.paid ? Math.sign(logged(document, log)) === Math.sign(document.paid) : []
  );
  return allHold(results, "BROKEN");
}

async function testTemplateDates(account: Account): Promise<Verdict> {
  const lists = await Promise.all([
    account.documents("invoice", { invoiceType: "WKR", showAll: true }),
    account.documents("voucher"),
  ]);
  const results = lists.flat().filter(({ type, status }) =>
    type === "template" && status === "open"
  )
    .map(({ recurrence }) => Boolean(recurrence?.next && recurrence.interval?.startsWith("P")));
  return allHold(results, "BROKEN");
}

async function testBankFeed(account: Account): Promise<Verdict> {
  const [accounts, lines] = await Promise.all([
    account.page({ path: "/CheckAccount", schema: bankAccountSchema }),
    account.page({ path: "/CheckAccountTransaction", schema: transactionSchema }),
  ]);
  const results = accounts.rows.filter(({ type }) => type === "bank_feed").flatMap(({ id }) => {
    const own = lines.rows.filter(({ bankAccountId }) => bankAccountId === id);
    if (own.length === 0) return [];
    return own.every(({ date, status }) => date && status !== "unknown") &&
      own.some(({ name, purpose }) => name || purpose);
  });
  return allHold(results, "BROKEN");
}

async function testGermanAccount(account: Account): Promise<Verdict> {
  const { rows } = await account.page({ path: "/SevClient", schema: companySchema });
  return allHold(rows.flatMap(({ addressCountry: id }) => id ? id === GERMANY : []), "BROKEN");
}

export const FIGURES: readonly Assumption[] = [
  { name: "final_invoice_sums", test: testFinalInvoices },
  { name: "foreign_payments", test: testForeignPayments },
  { name: "unpaid_credit_notes", test: testUnpaidCreditNotes },
  { name: "payment_log", test: testPaymentLog },
  { name: "template_dates", test: testTemplateDates },
  { name: "bank_feed", test: testBankFeed },
  { name: "german_account", test: testGermanAccount },
];
