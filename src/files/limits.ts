/** What the fence accepts. The manual's page on receipts states the same figures. */
import { UserError } from "../core/errors.ts";

export const MB = 1024 * 1024;

export const LIMITS = {
  receiptBytes: 25 * MB,
  statementBytes: 100 * MB,
  /** All that is unpacked from one PDF. */
  unpackedBytes: 32 * MB,
  /** The objects that are parsed from one PDF. */
  pdfHeapBytes: 256 * MB,
  pdfPages: 50,
  xmlDepth: 64,
  /** Elements and attributes. */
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
