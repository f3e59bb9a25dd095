import * as z from "zod";
import { byId, edit, today } from "../../books/books.ts";
import { addBankAccount, addTransaction } from "../../books/payments.ts";
import type { Transaction } from "../../ledger.ts";
import { cents, day, number, parse, ref, text } from "../body.ts";
import { type Context, found, refuseIf, type Routes } from "../exchange.ts";
import { bankAccounts, transactions } from "../resources/banking.ts";
import { DELETED, written } from "./saved.ts";

const OPEN = 100;

const lineSchema = z.object({
  checkAccount: ref("CheckAccount"),
  valueDate: day,
  entryDate: day.nullish(),
  amount: cents,
  status: number,
  payeePayerName: text.nullable(),
  payeePayerAcctNo: text.nullish(),
  paymtPurpose: text.nullish(),
});

const importAccountSchema = z.object({
  name: text,
  importType: z.literal("CSV"),
  iban: text.nullish(),
});

function lineOf({ books, id }: Context): Transaction {
  const line = byId(books.ledger.transactions, id);
  return found(line?.deleted ? undefined : line, "CheckAccountTransaction");
}

export const BANKING_ROUTES: Routes = {
  "POST /CheckAccount/Factory/fileImportAccount": (context) => {
    const { name, iban = null } = parse(importAccountSchema, context.body);
    return written(context, bankAccounts, addBankAccount(context.books, { name, iban }));
  },
  "POST /CheckAccount/Factory/clearingAccount": (context) => {
    const { name } = parse(z.object({ name: text }), context.body);
    const account = addBankAccount(context.books, { name, type: "clearing" });
    return written(context, bankAccounts, account);
  },
  // An account with a bank feed accepts lines too, and nothing looks for duplicates.
  "POST /CheckAccountTransaction": (context) => {
    const { books } = context;
    const body = parse(lineSchema, context.body);
    const { type } = found(byId(books.ledger.bankAccounts, body.checkAccount), "CheckAccount");
    refuseIf(type === "clearing" || type === "cash", 422, null, "This is not an online account");
    const line = addTransaction(books, {
      accountId: body.checkAccount,
      status: body.status,
      valueDate: body.valueDate,
      date: body.entryDate ?? body.valueDate,
      amount: body.amount,
      name: body.payeePayerName,
      iban: body.payeePayerAcctNo,
      purpose: body.paymtPurpose,
    });
    return written(context, transactions, line);
  },
  // Any status is stored, whether or not a payment stands behind it.
  "PUT /CheckAccountTransaction/{id}": (context) => {
    const line = lineOf(context);
    const { status, paymtPurpose: purpose, payeePayerName: name } = parse(
      lineSchema.partial(),
      context.body,
    );
    refuseIf(line.locked, 422, 322, "The transaction is enshrined");
    return written(context, transactions, edit(context.books, line, { status, purpose, name }));
  },
  "PUT /CheckAccountTransaction/{id}/enshrine": (context) => {
    const line = lineOf(context);
    refuseIf(line.status === OPEN, 422, null, "An open transaction cannot be locked");
    line.locked ??= today(context.books);
    return { objects: null };
  },
  "DELETE /CheckAccountTransaction/{id}": (context) => {
    const line = lineOf(context);
    refuseIf(line.status !== OPEN, 409, 159, "Only an open transaction can be deleted");
    line.deleted = today(context.books);
    return DELETED;
  },
};
