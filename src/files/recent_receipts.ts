/** One company's lately parsed receipts, by content: a file that has changed is parsed anew. */
import { LRUCache } from "lru-cache";
import type { Receipt } from "./receipt/parse.ts";

/** Two pages: the one that was asked for, and the one that is read ahead. */
const FILES = 120;
/** All else in a receipt is capped when it is parsed. */
const VAT_LINES = 100;
const KEEP_MS = 300_000;

export class RecentReceipts {
  /** An entry gives nothing if the call that began it ended before its turn. */
  readonly #cache = new LRUCache<string, Promise<Receipt | undefined>>({
    max: FILES,
    ttl: KEEP_MS,
    ttlAutopurge: true,
  });

  /** `signal` is the one that `parse` heeds. */
  async of(sha256: string, signal: AbortSignal, parse: () => Promise<Receipt>): Promise<Receipt> {
    const cache = this.#cache;
    const begun = cache.get(sha256);
    const known = begun && await begun;
    if (known) return known;
    const parsing = parse().catch((error) => {
      if (error !== signal.reason) throw error;
      return undefined;
    });
    cache.set(sha256, parsing);
    try {
      const receipt = await parsing;
      if (!receipt) throw signal.reason;
      if ((receipt.invoice?.vat.length ?? 0) > VAT_LINES) cache.delete(sha256);
      return receipt;
    } catch (error) {
      cache.delete(sha256);
      throw error;
    }
  }
}
