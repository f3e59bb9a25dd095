import { byId } from "../../books/books.ts";
import type { BankAccount, Payment, Transaction } from "../../ledger.ts";
import { isoDay, midnight, readMoment } from "../../time.ts";
import { contains, equals, whenOn } from "../filters.ts";
import { defineResource } from "../resource.ts";
import { documentRef, flag, money, ref } from "../values.ts";

const TYPES = { bank_feed: "online", file_import: "online", clearing: "offline", cash: "register" };

export const bankAccounts = defineResource<BankAccount>({
  model: "CheckAccount",
  rows: (ledger) => ledger.bankAccounts,
  fields: (row, { ledger }) => ({
    name: row.name,
    iban: row.iban,
    type: TYPES[row.type],
    importType: row.type === "file_import" ? "CSV" : null,
    currency: row.currency,
    defaultAccount: flag(row === ledger.bankAccounts[0]),
    baseAccount: "0",
    priority: "1",
    status: String(row.status),
    bankServer: row.type === "bank_feed" ? "bank.example.com" : null,
    autoMapTransaction: "1",
    accountingNumber: row.type === "cash" ? "1000" : "1200",
  }),
});

export const transactions = defineResource<Transaction>({
  model: "CheckAccountTransaction",
  rows: (ledger) => ledger.transactions.filter((row) => !row.deleted),
  find: (ledger, id) => byId(ledger.transactions, id),
  // It sorts by one date and filters by the other.
  sortKey: (row) => -midnight(row.valueDate),
  moment: (row) => midnight(row.date),
  filters: {
    "checkAccount[id]": equals((row) => row.accountId),
    status: (value) => (row) => row.status === Number(value),
    isBooked: whenOn((row) => row.status > 100),
    paymtPurpose: contains((row) => row.purpose),
    payeePayerName: contains((row) => row.name),
    onlyCredit: whenOn((row) => row.amount > 0),
    onlyDebit: whenOn((row) => row.amount < 0),
  },
  fields: (row) => ({
    valueDate: isoDay(row.valueDate),
    entryDate: isoDay(row.date),
    paymtPurpose: row.purpose,
    amount: money(row.amount),
    payeePayerName: row.name,
    payeePayerAcctNo: row.iban,
    payeePayerBankCode: null,
    gvCode: null,
    entryText: row.amount > 0 ? "Gutschrift" : "Überweisung",
    primaNotaNo: null,
    checkAccount: ref("CheckAccount", row.accountId),
    status: String(row.status),
    enshrined: isoDay(row.locked),
    deletedAt: isoDay(row.deleted),
  }),
});

export const payments = defineResource<Payment>({
  model: "CheckAccountTransactionLog",
  rows: (ledger) => ledger.payments,
  sortKey: (row) => midnight(row.date),
  filters: {
    "checkAccountTransaction[id]": equals((row) => row.transactionId),
    // Which date this tests is not known, so it is not the one that a client would hope for.
    startDate: (value) => {
      const start = readMoment(value);
      return (row) => row.created >= start;
    },
  },
  fields: (row) => ({
    checkAccountTransaction: ref("CheckAccountTransaction", row.transactionId),
    object: documentRef({ kind: row.kind, id: row.documentId }),
    amountPaid: row.amount / 100,
    bookingDate: isoDay(row.date),
  }),
});
