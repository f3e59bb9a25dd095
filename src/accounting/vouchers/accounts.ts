import type { BookingAccount } from "../../sevdesk/wire/reference.ts";
import { readBookingAccounts } from "../booking_accounts/read.ts";
import { type Books, once } from "../books.ts";
import { bestMatches, onlyMatch } from "../resolve.ts";

export function accountName({ number, name }: BookingAccount): string {
  return [number, name].filter(Boolean).join(" ");
}

/** Digits mean the account's number: ids look alike, so one counts only when written as `id:…`. */
export function findBookingAccount(books: Books, said: string): Promise<BookingAccount> {
  return once(books, `find account:${said}`, async () => {
    const accounts = await readBookingAccounts(books);
    const matches = /^\d+$/.test(said)
      ? accounts.filter(({ number }) => number && Number(number) === Number(said))
      : bestMatches(accounts, said, (account) => [account.name, accountName(account)]);
    return onlyMatch(matches, {
      what: "booking account",
      said,
      describe: (account) => `${accountName(account)} (id ${account.id})`,
      lookup: "sevdesk_reference_lookup (type booking_accounts; an id is written id:…)",
    });
  });
}

/** As `findBookingAccount` takes it. Under 1.0, several accounts can share a number. */
export async function accountKey(books: Books, { id, number }: BookingAccount): Promise<string> {
  const same = (await readBookingAccounts(books)).filter((account) => account.number === number);
  return number && same.length === 1 ? number : `id:${id}`;
}
