import { byId } from "../../core/collections.ts";
import { readAll, readOne } from "../../sevdesk/lists.ts";
import { ACCOUNTING_TYPES, fetchGuidance } from "../../sevdesk/resources.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import { type BookingAccount, entrySchema } from "../../sevdesk/wire/reference.ts";
import { type Books, early, once, remembered } from "../books.ts";
import { chartOf, readCompany, readSystemVersion } from "../company.ts";

const GUIDANCE = "guidance";

/** The accounts of bookkeeping 2.0. */
export function readGuidance(books: Books): Promise<BookingAccount[]> {
  return once(books, GUIDANCE, () => fetchGuidance(books.api));
}

/** For a call that only proposes accounts, which booking checks anew. It is the slowest read. */
export function expectKeptGuidance(books: Books): void {
  early(remembered(books, GUIDANCE, () => fetchGuidance(books.api)));
}

/** The accounts of bookkeeping 1.0, numbered by the company's chart. They carry no guidance. */
function readAccountingTypes(books: Books): Promise<BookingAccount[]> {
  return once(books, "accounting types", async () => {
    const [rows, company] = await Promise.all([
      readAll(books.api, ACCOUNTING_TYPES),
      readCompany(books),
    ]);
    const chart = chartOf(company);
    return rows.map((row) => ({
      id: row.id,
      number: row[chart],
      name: row.name ?? "",
      uses: [],
      taxRules: [],
    }));
  });
}

/** The accounts that a new voucher can use. */
export async function readBookingAccounts(books: Books): Promise<BookingAccount[]> {
  // Nearly every company is on 2.0.
  early(readGuidance(books));
  return await readSystemVersion(books) === "1.0"
    ? readAccountingTypes(books)
    : readGuidance(books);
}

/** The guidance leaves out accounts that the company may no longer use, as after a change of regime. */
async function readUsedAccounts(books: Books, ids: ReadonlySet<string>): Promise<BookingAccount[]> {
  const guided = ids.size > 0 ? await readGuidance(books) : [];
  const others = await Promise.all(
    [...ids.difference(byId(guided))].map((id) =>
      once(books, `account:${id}`, async () => {
        const row = await readOne(books.api, "AccountDatev", id, entrySchema);
        return row ? [{ id, number: row.code, name: row.name, uses: [], taxRules: [] }] : [];
      })
    ),
  );
  return [...guided, ...others.flat()];
}

/** Finds the accounts of these positions, each in the system that it was booked in. */
export async function accountLookup(
  books: Books,
  positions: readonly Position[],
): Promise<(position: Position) => BookingAccount | undefined> {
  const [current, legacy] = await Promise.all([
    readUsedAccounts(books, new Set(positions.flatMap((row) => row.accountId ?? []))),
    positions.some((row) => !row.accountId && row.legacyAccountId)
      ? readAccountingTypes(books)
      : [],
  ]).then((lists) => lists.map(byId));
  return ({ accountId, legacyAccountId }) =>
    accountId ? current?.get(accountId) : legacy?.get(legacyAccountId ?? "");
}
