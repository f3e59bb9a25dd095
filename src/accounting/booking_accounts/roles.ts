/** What a booking account means for the reports, by its number in the DATEV charts. */
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import type { Books } from "../books.ts";
import { chartOf, readCompany } from "../company.ts";
import { positionLookup } from "../documents/positions.ts";
import { accountLookup, readGuidance } from "./read.ts";

/** The first role whose numbers hold an account is its own. Any other is income or expense. */
const ROLES = [
  { role: "low_value_asset", skr03: "480 4855", skr04: "670 6260" },
  { role: "asset", skr03: "1-599", skr04: "1-999" },
  { role: "import_vat", skr03: "1588", skr04: "1433" },
  { role: "vat_prepayment", skr03: "1780", skr04: "3820" },
  {
    role: "vat_payment",
    skr03: "1545 1781 1789-1791 1797",
    skr04: "1420-1425 3830 3840-3845 3860",
  },
  // Loans, equity, own accounts and cards, deposits, items passing through, and private movements.
  {
    role: "neutral",
    skr03: "600-979 1000-1360 1525-1527 1550-1555 1590-1592 1705-1709 1730 1732-1735 1800-1999",
    skr04: "1350-1374 1460 1500-1899 2000-3249 3510-3569 3610",
  },
  { role: "entertainment", skr03: "4650", skr04: "6640" },
  { role: "entertainment_rest", skr03: "4654", skr04: "6644" },
  { role: "gifts", skr03: "4630-4632", skr04: "6610-6612" },
  // Taxes on profit, gifts above the limit, and other costs that § 4 (5) EStG bars.
  {
    role: "not_deductible",
    skr03: "2200-2219 2281 4320 4635-4637 4652 4655",
    skr04: "6620-6622 6642 6645 7600-7642",
  },
  { role: "asset_sale", skr03: "8800-8839", skr04: "4844-4852 6884-6892" },
] as const;

export type Role = typeof ROLES[number]["role"] | "ordinary";

export interface Account {
  /** `4930 Bürobedarf`, or what stands for an account that sevDesk does not name. */
  label: string;
  /** Unknown without a number. */
  role?: Role;
}

function roleOf(number: number, chart: "skr03" | "skr04"): Role {
  const holds = (range: string): boolean => {
    const [low = NaN, high = low] = range.split("-").map(Number);
    return number >= low && number <= high;
  };
  return ROLES.find((row) => row[chart].split(" ").some(holds))?.role ?? "ordinary";
}

export function accountKey({ accountId, legacyAccountId }: Position): string {
  return accountId ?? `legacy ${legacyAccountId}`;
}

/** Tells the account of any of `positions`. Those of invoices and credit notes have none. */
export async function roleLookup(
  books: Books,
  positions: readonly Position[],
): Promise<(position: Position | undefined) => Account | undefined> {
  const booked = positions.filter((row) => row.accountId ?? row.legacyAccountId);
  if (booked.length === 0) return () => undefined;
  const [accountOf, company] = await Promise.all([
    accountLookup(books, booked),
    readCompany(books),
  ]);
  const accounts = new Map<string, Account>();
  for (const position of booked) {
    accounts.getOrInsertComputed(accountKey(position), (key) => {
      const { number, name = `(account id ${key})` } = accountOf(position) ?? {};
      const role = number ? roleOf(Number(number), chartOf(company)) : undefined;
      return { label: number ? `${number} ${name}` : name, role };
    });
  }
  return (position) => position && accounts.get(accountKey(position));
}

interface Bookings {
  positionsOf(document: Document): Position[] | undefined;
  accountOf(position: Position | undefined): Account | undefined;
}

/** The positions of `vouchers` and their accounts, whose table is read at the same time. */
export async function readBookings(books: Books, vouchers: readonly Document[]): Promise<Bookings> {
  const [positionsOf] = await Promise.all([
    positionLookup(books, vouchers),
    vouchers.some((voucher) => voucher.taxRule !== null) && readGuidance(books),
    vouchers.length > 0 && readCompany(books),
  ]);
  const accountOf = await roleLookup(books, vouchers.flatMap((row) => positionsOf(row) ?? []));
  return { positionsOf, accountOf };
}
