/** What the fence accepts. The manual's page on receipts states the same figures. */
import { UserError } from "../core/errors.ts";

export const MB = 1024 * 1024;

export const LIMITS = {
  receiptBytes: 25 * MB,
  statementBytes: 100 * MB,
  /** Of one stream inside a PDF. */
  unpackedBytes: 32 * MB,
  xmlDepth: 64,
  /** Tags, attributes and comments: each becomes an object on a heap that must not run out. */
  xmlNodes: 5_000_000,
  parseMs: 20_000,
  folderDepth: 8,
  folderEntries: 20_000,
} as const;

export function checkSize(size: number, limit: number): void {
  if (size <= limit) return;
  throw new UserError(
    `it has ${(size / MB).toFixed(1)} MB, and the limit is ${limit / MB} MB. ` +
      "Split it or save it smaller.",
  );
}
