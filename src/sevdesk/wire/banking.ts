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

/** Why less money than is open closes a document. With `none` it does not. */
export const DIFFERENCES = ["skonto", "bank_fee", "currency", "other", "none"] as const;
export type Difference = typeof DIFFERENCES[number];

const ARCHIVED = 0;

/** `null` unless the account was embedded. */
const embeddedAccount = wire.row((get) => {
  const [currency, status] = [get("currency", wire.text), get("status", wire.number)];
  return currency === null || status === null ? null : { currency, archived: status === ARCHIVED };
});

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
  archived: row.status === ARCHIVED,
  isDefault: row.defaultAccount,
  /** As the bank or PayPal last told it. Only an account with a feed has one. */
  reportedBalance: row.type === "online" && !row.importType ? row.balance : null,
}));
export type BankAccount = z.output<typeof bankAccountSchema>;

const transactionStatus = wire.statusOf(TRANSACTION_STATUSES);

/** A bank line. `amount` is signed and in the currency of its account. */
export const transactionSchema = wire.row((get) => {
  const valueDate = get("valueDate", wire.day);
  return {
    id: get("id", wire.id),
    bankAccountId: get("checkAccount", wire.refId),
    bankAccount: get("checkAccount", embeddedAccount),
    status: get("status", transactionStatus),
    /** The booking day, which sevDesk's date filters test. */
    date: get("entryDate", wire.day) ?? valueDate,
    valueDate,
    amount: get("amount", wire.cents),
    name: get("payeePayerName", wire.text),
    iban: get("payeePayerAcctNo", wire.text),
    purpose: get("paymtPurpose", wire.text),
    locked: get("enshrined", wire.flag),
    deleted: get("deletedAt", wire.flag),
  };
});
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
