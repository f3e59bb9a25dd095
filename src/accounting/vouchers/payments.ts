/** The payments of a voucher plan: those asked for, and those that a correction must make again. */
import { lowestIdFirst } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { type Cents, formatMoney, sumOf } from "../../core/money.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { findTransaction, readBankAccounts } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { leftOn, paymentSign } from "../open_items/amount.ts";
import type { PaymentWish } from "../payments/allocate.ts";
import { type Payable, skontoTerm } from "../payments/payable.ts";
import { makesOwnLines } from "../payments/source.ts";
import type { Case } from "./draft.ts";
import { RATE_DRIFT } from "./exchange.ts";

/** The voucher as its payments will find it once it is saved. */
export function payableAfter({ material, facts }: Case, key: string, euros: Cents): Payable {
  const { side, currency, total, number, date, supplier } = facts;
  const invoice = material.receipt?.result.invoice;
  return {
    key,
    name: `voucher ${number}`,
    sign: paymentSign({ kind: "voucher", side }) === Math.sign(total) ? 1 : -1,
    open: Math.abs(euros),
    foreign: currency === "EUR" ? undefined : { currency, gross: total },
    skonto: skontoTerm(invoice?.skonto, date),
    number,
    date,
    party: { name: supplier.name, ibans: [invoice?.iban, supplier.contact?.iban] },
  };
}

export function askedPayment(
  { material: { wish, source }, facts }: Case,
  payable: Payable,
  released: readonly Payment[] = [],
): PaymentWish {
  const moved = wish.paidAmount ?? (source?.line && Math.abs(leftOn(source.line, source.log)));
  const shortfall = 1 - (moved ?? payable.open) / payable.open;
  const drifted = payable.foreign && shortfall > 0 && shortfall <= RATE_DRIFT;
  return {
    payable,
    transaction: wish.transaction,
    bankAccount: wish.bankAccount,
    // The voucher's positions are converted one by one, which can take a cent off what was paid.
    amount: payable.foreign && wish.paidAmount && shortfall > -0.001
      ? Math.min(wish.paidAmount, payable.open)
      : wish.paidAmount,
    // What is paid in cash is paid on the spot.
    date: wish.paidOn ?? (source?.account.type === "cash" ? facts.date ?? undefined : undefined),
    difference: wish.difference ?? (drifted ? "currency" : undefined),
    released,
  };
}

/** Books `released` again. A single payment from a bank line follows a changed total. */
export async function repeatedPayments(
  books: Books,
  { material: { wish } }: Case,
  before: Document,
  payable: Payable,
  released: readonly Payment[],
): Promise<PaymentWish[]> {
  const moved = Math.abs(sumOf(released, ({ amount }) => amount));
  const settled = before.status === "paid";
  if (
    moved === 0 ||
    (settled && moved < Math.abs(before.gross) && moved < payable.open && !wish.difference)
  ) {
    throw new UserError(
      moved === 0
        ? "sevDesk does not show how it was paid. Pass transaction or bankAccount."
        : `It was settled with ${formatMoney(moved)}. Pass difference: why that closes it.`,
    );
  }
  const inOrder = released.toSorted(lowestIdFirst);
  const accounts = await readBankAccounts(books);
  const byLine = [...Map.groupBy(inOrder, ({ transactionId }) => transactionId ?? "")];
  if (byLine.length > 1 && wish.paidAmount !== undefined) {
    throw new UserError(`It was paid in ${byLine.length} parts, which stay. Leave paidAmount out.`);
  }
  return await Promise.all(byLine.map(async ([id, rows], index): Promise<PaymentWish> => {
    const line = await findTransaction(books, `id:${id}`);
    const account = accounts.find((row) => row.id === line.bankAccountId);
    const own = account && makesOwnLines(account);
    const follows = byLine.length === 1 && settled && moved === Math.abs(before.gross) &&
      (!own || payable.open < moved);
    return {
      payable,
      // The reset removes or reverses a line that sevDesk wrote itself.
      ...own ? { bankAccount: `id:${account.id}` } : { transaction: `id:${id}` },
      amount: wish.paidAmount ?? (follows ? undefined : Math.abs(sumOf(rows, (row) => row.amount))),
      date: wish.paidOn ?? rows[0]?.date ?? undefined,
      difference: index === byLine.length - 1 ? wish.difference : undefined,
      released,
    };
  }));
}
