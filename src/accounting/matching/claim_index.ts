/** Looks claims up by number, party and amount, so that no line is compared with all of them. */
import { addTo, sortedBy } from "../../core/collections.ts";
import type { Cents } from "../../core/money.ts";
import { settlingAmounts } from "./amounts.ts";
import { keysOf, type NumberKeys } from "./numbers.ts";
import { createPartyIndex, type PartyIndex } from "./parties.ts";
import type { Claim, Line } from "./types.ts";

export interface Entry<C extends Claim> {
  claim: C;
  keys?: NumberKeys;
  party: string;
  /** Its place among all claims, oldest first. */
  rank: number;
}

export interface ClaimIndex<C extends Claim> {
  parties: PartyIndex;
  isWhole(key: string): boolean;
  withNumber(line: Line, key: string): readonly Entry<C>[];
  ofParty(line: Line, party: string): readonly Entry<C>[];
  /** The party's claims that `amount` settles, with or without Skonto. */
  settledBy(line: Line, party: string, amount: Cents): readonly Entry<C>[];
  withAmount(line: Line): readonly Entry<C>[];
}

/** Of many claims under one key, a line meets those just before its day and a few after. */
export const WINDOW = { before: 12, after: 3 };

const NONE: readonly never[] = [];

function around<C extends Claim>(
  bucket: readonly Entry<C>[] = NONE,
  { transaction: { date: day } }: Line,
): readonly Entry<C>[] {
  const size = WINDOW.before + WINDOW.after;
  if (bucket.length <= size) return bucket;
  let [low, high] = [0, bucket.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (!day || (bucket[middle]?.claim.date ?? "") <= day) low = middle + 1;
    else high = middle;
  }
  const start = Math.max(0, low - WINDOW.before);
  return bucket.slice(start, start + size);
}

/** The claims that lines of one currency and direction can pay. Every bucket is oldest first. */
class Shelf<C extends Claim> {
  readonly byNumber = new Map<string, Entry<C>[]>();
  readonly byParty = new Map<string, Entry<C>[]>();
  readonly byAmount = new Map<Cents, Entry<C>[]>();
  /** By party, once a line has asked for it. */
  readonly #settling = new Map<string, Map<Cents, Entry<C>[]>>();

  add(entry: Entry<C>, due: Cents): void {
    const { keys } = entry;
    if (keys) {
      const { whole, digits, short } = keys;
      addTo(this.byNumber, whole, entry);
      if (digits !== whole) addTo(this.byNumber, digits, entry);
      if (short !== whole && short !== digits) addTo(this.byNumber, short, entry);
    }
    addTo(this.byParty, entry.party, entry);
    addTo(this.byAmount, due, entry);
  }

  settling(party: string, currency: string): Map<Cents, Entry<C>[]> {
    const known = this.#settling.get(party);
    if (known) return known;
    const buckets = new Map<Cents, Entry<C>[]>();
    for (const entry of this.byParty.get(party) ?? NONE) {
      for (const amount of settlingAmounts(entry.claim, entry.claim.due[currency] ?? 0)) {
        if (buckets.get(amount)?.at(-1) !== entry) addTo(buckets, amount, entry);
      }
    }
    return this.#settling.getOrInsert(party, buckets);
  }
}

export function indexClaims<C extends Claim>(claims: readonly C[]): ClaimIndex<C> {
  const parties = createPartyIndex();
  const wholes = new Set<string>();
  const [incoming, outgoing] = [new Map<string, Shelf<C>>(), new Map<string, Shelf<C>>()];
  const shelf = (currency: string, amount: Cents): Shelf<C> => {
    const shelves = amount > 0 ? incoming : outgoing;
    return shelves.get(currency) ?? shelves.getOrInsert(currency, new Shelf());
  };
  sortedBy(claims, ({ date, number }) => `${date ?? ""} ${number}`).forEach((claim, rank) => {
    const keys = keysOf(claim.number);
    const entry = { claim, keys, party: parties.add(claim.party), rank };
    if (keys) wholes.add(keys.whole);
    for (const currency in claim.due) {
      const due = claim.due[currency];
      if (due) shelf(currency, due).add(entry, due);
    }
  });
  return {
    parties,
    isWhole: (key) => wholes.has(key),
    withNumber: (line, key) => around(shelf(line.currency, line.left).byNumber.get(key), line),
    ofParty: (line, party) => around(shelf(line.currency, line.left).byParty.get(party), line),
    settledBy: (line, party, amount) =>
      around(shelf(line.currency, amount).settling(party, line.currency).get(amount), line),
    withAmount: (line) => around(shelf(line.currency, line.left).byAmount.get(line.left), line),
  };
}
