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
  return partsOf(name ?? "", /(?<=[aou])e/g).filter((word) =>
    word.length > 1 && !EMPTY_WORDS.has(word)
  );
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
  /** Once all are entered: the parties that a line may come from or go to, with their best sign. */
  find(line: Transaction, customerNumbers: readonly string[]): Map<string, Evidence>;
}

type Marks = Map<string, string[]>;

function mark(marks: Marks, sign: string, key: string): void {
  const keys = marks.get(sign);
  if (!keys || (keys.length < COMMON && !keys.includes(key))) addTo(marks, sign, key);
}

type Resemblance = [party: string, sign: Evidence];

/** A name as some claim or line writes it. */
interface Spelling {
  words: string[];
  key: string;
  /** The parties that it resembles, once a line has asked. */
  resembles?: Resemblance[];
}

export function createPartyIndex(): PartyIndex {
  const wordsOf = new Map<string, string[]>();
  const byWord: Marks = new Map();
  /** By the words of a name run together, as some banks write it. */
  const byJoined: Marks = new Map();
  const byIban: Marks = new Map();
  const numbered: [string, string][] = [];
  let byNumber: Marks | undefined;
  /** Many claims and lines share a name. */
  const spellings = new Map<string | null, Spelling>();

  function spelling(name: string | null): Spelling {
    const known = spellings.get(name);
    if (known) return known;
    const words = nameWords(name);
    return spellings.getOrInsert(name, { words, key: words.toSorted().join(" ") });
  }

  function sharing(words: readonly string[]): Set<string> {
    const found = new Set<string>();
    for (const word of words) {
      const keys = byWord.get(word);
      if (keys && keys.length <= COMMON) keys.forEach((key) => found.add(key));
    }
    return found;
  }

  /** Few lines state one, so they are indexed when the first does. */
  function withNumber(number: string): string[] | undefined {
    if (!byNumber) {
      byNumber = new Map();
      for (const [own, key] of numbered) mark(byNumber, partsOf(own).join(""), key);
    }
    return byNumber.get(number);
  }

  function isRare(word: string): boolean {
    return word.length > 3 && (byWord.get(word)?.length ?? 0) <= RARE;
  }

  function resemblances(written: readonly string[]): Resemblance[] {
    const rare = written.filter(isRare);
    return [...sharing(written)].flatMap((key): Resemblance[] => {
      const known = wordsOf.get(key) ?? [];
      const telling = rare.some((word) => known.includes(word));
      const sign = compareNames(written, known) ?? (telling && KNOWN_BY.word);
      return sign ? [[key, sign]] : [];
    });
  }

  return {
    add({ name, ibans, customerNumber }) {
      const { words, key: named } = spelling(name);
      const accounts = ibans.map(plainCode).filter(Boolean);
      const key = named || (accounts[0] ?? "");
      if (named && !wordsOf.has(key)) {
        wordsOf.set(key, words);
        words.forEach((word, index) => words.indexOf(word) === index && addTo(byWord, word, key));
        mark(byJoined, words.join(""), key);
      }
      for (const iban of accounts) mark(byIban, iban, key);
      if (customerNumber) numbered.push([customerNumber, key]);
      return key;
    },

    find({ name, iban, purpose }, customerNumbers) {
      const found = new Map<string, Evidence>();
      const note = (key: string, evidence: Evidence): void => {
        if (evidence.points > (found.get(key)?.points ?? 0)) found.set(key, evidence);
      };
      const noteAll = (keys: string[] | undefined, evidence: Evidence): void =>
        keys?.forEach((key) => note(key, evidence));
      const written = spelling(name);
      noteAll(byIban.get(plainCode(iban)), KNOWN_BY.iban);
      if (wordsOf.has(written.key)) note(written.key, KNOWN_BY.name);
      noteAll(byJoined.get(written.words.join("")), KNOWN_BY.name);
      for (const number of customerNumbers) noteAll(withNumber(number), KNOWN_BY.customerNumber);
      // Once the party is known, others that merely resemble it are no candidates.
      if (found.size === 0) {
        written.resembles ??= resemblances(written.words);
        for (const [key, evidence] of written.resembles) note(key, evidence);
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
