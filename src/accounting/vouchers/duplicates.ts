/** Finds a receipt among the vouchers, so that it is not booked twice. */
import { daysBetween } from "../../core/day.ts";
import type { Parsed } from "../../files/files.ts";
import type { Receipt } from "../../files/receipt/parse.ts";
import { isNotFound } from "../../sevdesk/errors.ts";
import { readOne } from "../../sevdesk/lists.ts";
import { readAhead } from "../../sevdesk/read_ahead.ts";
import { storedFileSchema } from "../../sevdesk/vouchers.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { nameKey } from "../matching/parties.ts";
import { isUnpaid } from "../open_amount.ts";
import { type Facts, isBareLine, type Material, totalOf } from "./facts.ts";
import type { History } from "./history.ts";
import { compact } from "./supplier.ts";

/** Rent and other standing charges come monthly under one number. */
const SAME_CHARGE_DAYS = 20;
/** How long before its payment an invoice is usually written. */
const PAYMENT_DAYS = 60;
const MAX_HASH_LOOKUPS = 32;

export interface Duplicate {
  voucher: Document;
  /** Otherwise it only resembles the voucher, and a person must tell. */
  certain: boolean;
}

/** An e-invoice is known by its number, so only a draft that holds nothing else needs its hash. */
export function hashCandidates(
  { vouchers }: History,
  receipts: readonly Parsed<Receipt>[],
): Document[] {
  const byContent = receipts.some(({ result }) => !result.invoice);
  return vouchers.filter(({ status }) => byContent || (receipts.length > 0 && status === "draft"));
}

/** The SHA-256 of the receipts of `newestFirst`, by voucher id, as far as they can be read in bulk. */
export async function readFileHashes(
  books: Books,
  newestFirst: readonly Document[],
): Promise<Map<string, string>> {
  const filed = newestFirst.flatMap(({ id, fileId }) => fileId ? [{ id, fileId }] : []);
  const list = { path: "/Document", schema: storedFileSchema };
  const { rows } = await readAhead(books.api, list, () => filed.length).catch((error) => {
    // The list is undocumented, and numbers and amounts find duplicates without it.
    if (isNotFound(error)) return { rows: [] };
    throw error;
  });
  const listed = new Map(rows.map(({ id, contentHash }) => [id, contentHash]));
  // It leaves out the receipts of drafts.
  const unlisted = filed.filter(({ fileId }) => !listed.get(fileId)).slice(0, MAX_HASH_LOOKUPS);
  await Promise.all(unlisted.map(async ({ fileId }) => {
    const file = await readOne(books.api, "Document", fileId, storedFileSchema);
    listed.set(fileId, file?.contentHash ?? null);
  }));
  return new Map(filed.map(({ id, fileId }) => [id, listed.get(fileId)?.toLowerCase() ?? ""]));
}

function apart({ date }: Pick<Facts, "date">, voucher: Pick<Facts, "date">): number {
  return date && voucher.date ? daysBetween(voucher.date, date) : 0;
}

export function findDuplicate(
  material: Material,
  facts: Facts,
  history: History,
  hashes: ReadonlyMap<string, string>,
): Duplicate | undefined {
  const exact = material.receipt?.result.invoice !== undefined;
  const suppliers = new Set(history.of(facts.supplier));
  const number = compact(facts.number);
  const judge = (voucher: Document): boolean | undefined => {
    const sameTotal = totalOf(voucher) === facts.total && voucher.currency === facts.currency;
    const sameSupplier = suppliers.has(voucher);
    const days = apart(facts, voucher);
    if (material.receipt && hashes.get(voucher.id) === material.receipt.sha256) {
      // A draft that only holds the file is waiting for exactly these facts.
      return (sameTotal && days === 0) || voucher.gross === 0;
    }
    if (voucher.side !== facts.side || !(sameSupplier || sameTotal)) return undefined;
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
