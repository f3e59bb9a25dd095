/** Finds a receipt among the vouchers, so that it is not booked twice. */
import { byId } from "../../core/collections.ts";
import { daysBetween } from "../../core/day.ts";
import type { Parsed } from "../../files/files.ts";
import type { Receipt } from "../../files/receipt/parse.ts";
import { unlessNotFound } from "../../sevdesk/errors.ts";
import { readOne } from "../../sevdesk/lists.ts";
import { readAhead } from "../../sevdesk/read_ahead.ts";
import { STORED_FILES } from "../../sevdesk/resources.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import { storedFileSchema } from "../../sevdesk/wire/reference.ts";
import type { Books } from "../books.ts";
import { nameKey } from "../matching/parties.ts";
import { isUnpaid } from "../open_items/amount.ts";
import { type Facts, isBareLine, type Material } from "./facts.ts";
import type { History } from "./history.ts";
import { compact } from "./supplier.ts";

/** Rent and other standing charges come monthly under one number. */
const SAME_CHARGE_DAYS = 20;
/** How long before its payment an invoice is usually written. */
const PAYMENT_DAYS = 60;
/** Beyond one per receipt. */
const HASH_LOOKUPS = 32;

export interface Duplicate {
  voucher: Document;
  /** Otherwise it only resembles the voucher, and a person must tell. */
  certain: boolean;
}

/** The vouchers whose file may be one of `receipts`. Only a read by id gives a file's hash. */
async function hashCandidates(
  books: Books,
  { vouchers }: History,
  receipts: readonly Receipt[],
): Promise<Document[]> {
  // An e-invoice is known by its number, except in a draft that holds nothing but the file.
  const byContent = receipts.some(({ invoice }) => !invoice);
  const filed = vouchers.filter(({ fileId, status }) =>
    fileId && (byContent || (receipts.length > 0 && status === "draft"))
  );
  const lookups = (): number => byContent ? filed.length : 0;
  // The list is undocumented, and numbers and amounts find duplicates without it.
  const { rows = [] } = await unlessNotFound(readAhead(books.api, STORED_FILES, lookups)) ?? {};
  const sizes = new Map(rows.map(({ id, filesize }) => [id, filesize]));
  const sizeOf = ({ fileId }: Document): number | null | undefined => sizes.get(fileId ?? "");
  return [
    ...filed.filter((voucher) => receipts.some(({ size }) => size === sizeOf(voucher))),
    // It leaves out the receipts of drafts.
    ...filed.filter((voucher) => !sizeOf(voucher)),
  ].slice(0, HASH_LOOKUPS + receipts.length);
}

/** By voucher id, the SHA-256 of the files of `named` and of those that may be among `receipts`. */
export async function readFileHashes(
  books: Books,
  history: History,
  receipts: readonly Parsed<Receipt>[],
  named: readonly Document[] = [],
): Promise<Map<string, string | undefined>> {
  const candidates = await hashCandidates(books, history, receipts.map(({ result }) => result));
  const hashes = [...byId([...named, ...candidates]).values()].map(async ({ id, fileId }) => {
    const file = fileId
      ? await readOne(books.api, "Document", fileId, storedFileSchema)
      : undefined;
    return [id, file?.contentHash?.toLowerCase()] as const;
  });
  return new Map(await Promise.all(hashes));
}

function apart({ date }: Pick<Facts, "date">, voucher: Pick<Facts, "date">): number {
  return date && voucher.date ? daysBetween(voucher.date, date) : 0;
}

export function findDuplicate(
  material: Material,
  facts: Facts,
  history: History,
  hashes: ReadonlyMap<string, string | undefined>,
): Duplicate | undefined {
  const exact = material.receipt?.result.invoice !== undefined;
  const suppliers = new Set(history.of(facts.supplier));
  const number = compact(facts.number);
  const judge = (voucher: Document): boolean | undefined => {
    const sameTotal = ownGross(voucher) === facts.total && voucher.currency === facts.currency;
    const sameSupplier = suppliers.has(voucher);
    const sameFile = material.receipt && hashes.get(voucher.id) === material.receipt.sha256;
    if (!sameFile && !sameSupplier && !sameTotal) return undefined;
    const days = apart(facts, voucher);
    if (sameFile) {
      // A draft that only holds the file is waiting for exactly these facts.
      return (sameTotal && days === 0) || voucher.gross === 0;
    }
    if (voucher.side !== facts.side) return undefined;
    if (number && compact(voucher.number) === number) {
      const close = exact || Math.abs(days) <= SAME_CHARGE_DAYS;
      if (sameSupplier && close) return sameTotal && (exact || days === 0);
      if (sameTotal && days === 0) return false;
    }
    if (!sameSupplier || !sameTotal) return undefined;
    const awaited = isBareLine(material) && (isUnpaid(voucher) || voucher.status === "draft") &&
      days >= 0 && days <= PAYMENT_DAYS;
    // The receipt turns up for a bank line that was booked without one.
    const late = material.receipt !== undefined && /^Umsatz \d+$/.test(voucher.number ?? "") &&
      Math.abs(days) <= SAME_CHARGE_DAYS && !voucher.fileId;
    return awaited || late || (days === 0 && !(number && voucher.number)) ? false : undefined;
  };
  const found = history.vouchers.flatMap((voucher) => {
    const certain = judge(voucher);
    return certain === undefined ? [] : [{ voucher, certain }];
  });
  return found.find(({ certain }) => certain) ?? found[0];
}

/** What two receipts of one call share if they are the same, such as an invoice's PDF and XML. */
export function identitiesOf({ receipt, wish }: Material, facts: Facts): string[] {
  const { side, number, date, total, supplier } = facts;
  const stated = [side, compact(number), date, total, nameKey(supplier.name)].join();
  return [
    ...receipt && !wish.force ? [receipt.sha256] : [],
    ...number || !(receipt || wish.force) ? [stated] : [],
  ];
}

/** Whether two state one bill, though its supplier's name or else its date was read differently. */
export function isSameBill(one: Facts, other: Facts): boolean {
  if (one.total !== other.total || one.currency !== other.currency) return false;
  const number = compact(one.number);
  if (!number || number !== compact(other.number) || one.side !== other.side) return false;
  const days = Math.abs(apart(one, other));
  return days === 0 ||
    (days <= SAME_CHARGE_DAYS && nameKey(one.supplier.name) === nameKey(other.supplier.name));
}
