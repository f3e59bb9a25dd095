/** Tells who paid or was paid, from the IBAN, the name or a customer number. */
import { addTo } from "../../core/collections.ts";
import { plainCode } from "../../core/text.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import { partsOf } from "./numbers.ts";
import type { Evidence, Party } from "./types.ts";

export const KNOWN_BY = {
  iban: { points: 4, reason: "IBAN" },
  name: { points: 3, reason: "name" },
  customerNumber: { points: 3, reason: "customer number" },
  partOfName: { points: 2, reason: "similar name" },
  nameInPurpose: { points: 2, reason: "name in the reference" },
  word: { points: 1, reason: "a word of the name" },
} as const satisfies Record<string, Evidence>;

/** Legal forms, titles and joining words, which banks and payers add or drop at will. */
const EMPTY_WORDS = new Set(
  ("gmbh mbh ag ug kg ohg gbr ek ev eg se co kgaa partg mbb haftungsbeschrankt ltd limited inc " +
    "llc corp plc bv nv sa sarl sas srl spa und and the der die das herr frau dr prof firma inh")
    .split(" "),
);
/** A word that more parties share tells nothing, and following it would cost quadratic time. */
const COMMON = 100;
const RARE = 3;

/** The words that carry a name. Banks write Müller as MUELLER or as MULLER. */
export function nameWords(name: string | null): string[] {
  return partsOf(name ?? "").map((word) => word.replace(/(?<=[aou])e/g, ""))
    .filter((word) => word.length > 1 && !EMPTY_WORDS.has(word));
}

/** The same for every spelling and word order of a name. */
export function nameKey(name: string | null): string {
  return nameWords(name).sort().join(" ");
}

function compareNames(written: readonly string[], known: readonly string[]): Evidence | undefined {
  // Banks cut names off, so the last word may be only the start of one.
  const last = written.at(-1) ?? "";
  const shared = known.filter((word) => written.includes(word) || word.startsWith(last)).length;
  if (shared >= known.length && shared >= written.length) return KNOWN_BY.name;
  if (shared >= Math.min(known.length, written.length)) return KNOWN_BY.partOfName;
}

export interface PartyIndex {
  /** Enters a party, and gives the key that it shares with all others of its name. */
  add(party: Party): string;
  /** The keys of the parties that a line may come from or go to, each with its best sign. */
  find(line: Transaction, customerNumbers: readonly string[]): Map<string, Evidence>;
}

export function createPartyIndex(): PartyIndex {
  const wordsOf = new Map<string, string[]>();
  const byWord = new Map<string, string[]>();
  const byMark = new Map<string, string[]>();

  function mark(sign: string, key: string): void {
    const keys = byMark.get(sign) ?? [];
    if (keys.length < COMMON && !keys.includes(key)) addTo(byMark, sign, key);
  }

  function sharing(words: readonly string[]): Set<string> {
    return new Set(words.flatMap((word) => {
      const keys = byWord.get(word) ?? [];
      return keys.length > COMMON ? [] : keys;
    }));
  }

  function isRare(word: string): boolean {
    return word.length > 3 && (byWord.get(word)?.length ?? 0) <= RARE;
  }

  return {
    add({ name, ibans, customerNumber }) {
      const words = nameWords(name);
      const accounts = ibans.map(plainCode).filter(Boolean);
      const key = words.toSorted().join(" ") || (accounts[0] ?? "");
      if (!wordsOf.has(key) && words.length > 0) {
        wordsOf.set(key, words);
        for (const word of new Set(words)) addTo(byWord, word, key);
        mark(`name ${key}`, key);
        mark(`name ${words.join("")}`, key);
      }
      for (const iban of accounts) mark(`iban ${iban}`, key);
      if (customerNumber) mark(`number ${partsOf(customerNumber).join("")}`, key);
      return key;
    },

    find({ name, iban, purpose }, customerNumbers) {
      const found = new Map<string, Evidence>();
      const note = (key: string, evidence: Evidence | undefined): void => {
        if (evidence && evidence.points > (found.get(key)?.points ?? 0)) found.set(key, evidence);
      };
      const noteMarked = (sign: string, evidence: Evidence): void =>
        byMark.get(sign)?.forEach((key) => note(key, evidence));
      const written = nameWords(name);
      noteMarked(`iban ${plainCode(iban)}`, KNOWN_BY.iban);
      noteMarked(`name ${written.toSorted().join(" ")}`, KNOWN_BY.name);
      noteMarked(`name ${written.join("")}`, KNOWN_BY.name);
      for (const number of customerNumbers) noteMarked(`number ${number}`, KNOWN_BY.customerNumber);
      // Once the party is known, others that merely resemble it are no candidates.
      for (const key of sharing(found.size > 0 ? [] : written)) {
        const known = wordsOf.get(key) ?? [];
        const telling = known.some((word) => isRare(word) && written.includes(word));
        note(key, compareNames(written, known) ?? (telling ? KNOWN_BY.word : undefined));
      }
      // PayPal and card processors put their own name first, and the shop's in the reference.
      const said = nameWords(purpose);
      for (const key of sharing(said)) {
        if (wordsOf.get(key)?.every((word) => said.includes(word))) {
          note(key, KNOWN_BY.nameInPurpose);
        }
      }
      return found;
    },
  };
}
