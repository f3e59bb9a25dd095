/** Looks claims up by number, party and amount, so that no line is compared with all of them. */
import { addTo, byKey } from "../../core/collections.ts";
import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { settlingAmounts } from "./amounts.ts";
import { keysOf, type NumberKeys, withoutZeros } from "./numbers.ts";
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
  withNumber(line: Line, key: string): Entry<C>[];
  ofParty(line: Line, party: string): Entry<C>[];
  /** The party's claims that `amount` settles, with or without Skonto. */
  settledBy(line: Line, party: string, amount: Cents): Entry<C>[];
  withAmount(line: Line): Entry<C>[];
}

/** Of many claims under one key, a line meets those just before its day and a few after. */
const WINDOW = { before: 12, after: 3 };

function around<C extends Claim>(bucket: Entry<C>[] = [], day: Day | null): Entry<C>[] {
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

export function indexClaims<C extends Claim>(claims: readonly C[]): ClaimIndex<C> {
  const parties = createPartyIndex();
  const wholes = new Set<string>();
  const buckets = new Map<string, Entry<C>[]>();
  claims.toSorted(byKey(({ date, number }) => `${date ?? ""} ${number}`))
    .forEach((claim, rank) => {
      const keys = keysOf(claim.number);
      const entry = { claim, keys, party: parties.add(claim.party), rank };
      if (keys) wholes.add(keys.whole);
      const numbers = keys ? [keys.whole, keys.digits, withoutZeros(keys.serial)] : [];
      for (const [currency, due] of Object.entries(claim.due)) {
        const signs = new Set([
          ...numbers.map((key) => `#${key}`),
          `@${entry.party}`,
          `=${due}`,
          ...settlingAmounts(claim, due).map((amount) => `@${entry.party}=${amount}`),
        ]);
        for (const sign of signs) addTo(buckets, `${currency}${Math.sign(due)}${sign}`, entry);
      }
    });
  const find = (line: Line, sign: string, amount = line.left): Entry<C>[] =>
    around(buckets.get(`${line.currency}${Math.sign(amount)}${sign}`), line.transaction.date);
  return {
    parties,
    isWhole: (key) => wholes.has(key),
    withNumber: (line, key) => find(line, `#${key}`),
    ofParty: (line, party) => find(line, `@${party}`),
    settledBy: (line, party, amount) => find(line, `@${party}=${amount}`, amount),
    withAmount: (line) => find(line, `=${line.left}`),
  };
}
