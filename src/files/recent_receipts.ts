/** One company's lately parsed receipts, by content: a file that has changed is parsed anew. */
import { LRUCache } from "lru-cache";
import { UserError } from "../core/errors.ts";
import type { Receipt } from "./receipt/parse.ts";

/** Two pages: the one that was asked for, and the one that is read ahead. */
const FILES = 120;
/** All else in a receipt is capped when it is parsed. */
const VAT_LINES = 100;
const KEEP_MS = 300_000;

export class RecentReceipts {
  readonly #cache = new LRUCache<string, Promise<Receipt>>({
    max: FILES,
    ttl: KEEP_MS,
    ttlAutopurge: true,
  });

  async of(sha256: string, parse: () => Promise<Receipt>): Promise<Receipt> {
    const cache = this.#cache;
    const known = cache.get(sha256);
    if (known) {
      // The call that began it may have been cancelled.
      return known.catch((error) => error instanceof UserError ? Promise.reject(error) : parse());
    }
    const parsing = parse();
    cache.set(sha256, parsing);
    try {
      const receipt = await parsing;
      if ((receipt.invoice?.vat.length ?? 0) > VAT_LINES) cache.delete(sha256);
      return receipt;
    } catch (error) {
      cache.delete(sha256);
      throw error;
    }
  }
}
