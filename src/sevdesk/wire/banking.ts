import * as z from "zod";
import { kindOfModel } from "../kinds.ts";
import * as wire from "./values.ts";

export const TRANSACTION_STATUSES = {
  100: "open",
  200: "partly_booked",
  300: "private",
  350: "auto_booked",
  400: "booked",
} as const;

export const bankAccountSchema = z.object({
  id: wire.id,
  name: wire.text,
  type: wire.text,
  importType: wire.text,
  iban: wire.text,
  currency: wire.text,
  status: wire.number,
  defaultAccount: wire.flag,
  balance: wire.centsOrNull,
}).transform((row) => ({
  id: row.id,
  name: row.name ?? "",
  type: row.type === "register"
    ? "cash" as const
    : row.type === "offline"
    ? "clearing" as const
    : row.importType
    ? "file_import" as const
    : "bank_feed" as const,
  iban: row.iban,
  currency: row.currency ?? "EUR",
  archived: row.status === 0,
  isDefault: row.defaultAccount,
  /** As the bank or PayPal last told it. Only an account with a feed has one. */
  reportedBalance: row.type === "online" && !row.importType ? row.balance : null,
}));
export type BankAccount = z.output<typeof bankAccountSchema>;

/** A bank line. `amount` is signed and in the currency of its account. */
export const transactionSchema = z.object({
  id: wire.id,
  checkAccount: wire.refId,
  status: wire.statusOf(TRANSACTION_STATUSES),
  valueDate: wire.day,
  entryDate: wire.day,
  amount: wire.cents,
  payeePayerName: wire.text,
  payeePayerAcctNo: wire.text,
  paymtPurpose: wire.text,
  enshrined: wire.flag,
  deletedAt: wire.flag,
}).transform((row) => ({
  id: row.id,
  bankAccountId: row.checkAccount,
  status: row.status,
  /** The booking day, which sevDesk's date filters test. */
  date: row.entryDate ?? row.valueDate,
  valueDate: row.valueDate,
  amount: row.amount,
  name: row.payeePayerName,
  iban: row.payeePayerAcctNo,
  purpose: row.paymtPurpose,
  locked: row.enshrined,
  deleted: row.deletedAt,
}));
export type Transaction = z.output<typeof transactionSchema>;

/** A row of the payment log: part of a bank line, assigned to a document. Signed like the line. */
export const paymentSchema = wire.row((get) => {
  const document = get("object", wire.anyRef);
  return {
    id: get("id", wire.id),
    transactionId: get("checkAccountTransaction", wire.refId),
    kind: kindOfModel(document?.objectName ?? ""),
    documentId: document?.id,
    amount: get("amountPaid", wire.cents),
    date: get("bookingDate", wire.day),
  };
});
export type Payment = z.output<typeof paymentSchema>;
