/** Finds document numbers in a payment reference, as payers and banks mangle them. */
import { distance } from "fastest-levenshtein";
import { fold } from "../../core/text.ts";
import { type Evidence, NO_EVIDENCE } from "./types.ts";

export const NAMED = {
  whole: { points: 5, reason: "number" },
  labelled: { points: 4, reason: "number, reworded" },
  bare: { points: 3, reason: "digits of the number" },
  doubtful: { points: 2, reason: "similar number" },
  slip: { points: 2, reason: "number with a typo" },
  other: { points: -3, reason: "names another number" },
} as const satisfies Record<string, Evidence>;

/** The spellings under which a document's number can turn up. */
export interface NumberKeys {
  /** `re20260042` for RE-2026-0042. */
  whole: string;
  /** `20260042`. */
  digits: string;
  /** `0042`. */
  serial: string;
  /** `42`. */
  short: string;
  year?: string;
  parts: number;
}

/** A run of neighbouring words and digit groups, read as one number. */
interface Mention {
  parts: number;
  /** It follows a word such as "Rechnung". */
  labelled: boolean;
  /** It may be only a piece of a longer number. */
  piece: boolean;
  /** A year that is joined to it. */
  year?: string;
}

interface Reference {
  mentions: Map<string, Mention>;
  customerNumbers: string[];
}

interface Token {
  text: string;
  /** What stands between it and the token before. */
  gap: string;
  label?: "document" | "other";
}

const MAX_PARTS = 8;
/** So many digits are no coincidence, even without a prefix. */
const DISTINCT_DIGITS = 7;
const MAX_RANGE = 30;
const RANGE = /(?<!\d)(\d{3,9}) bis (?:[a-z]+[-. ]*)?(?:20\d\d[-/])?(\d{3,9})/g;
const YEAR = /^20[1-4]\d$/;
const PART = /[a-z]+|\d+/g;
const JOINT = /^[-/._]$/;
const DIGITS = /^\d+$/;
const CUSTOMER_NUMBER =
  /\b(?:kd|kdn|knr|kunden?|kto|debitor(?:en)?|customer)[ .-]*(?:nr|nummer|no|konto)?[ .:#-]*((?:[a-z]{1,3}-?)?\d+)/g;
/** Dates, amounts, percentages and IBANs. Banks join lines, so a full date may follow a digit. */
const NOISE = new RegExp(
  [
    /[0-3]\d\.[01]\d\.20\d\d(?!\d)/,
    /(?<![\d.])[0-3]?\d\.[01]?\d\.(?:20\d\d|\d\d)?(?!\d)/,
    /(?<![\d-])\d+(?:\.\d{3})*,\d\d(?!\d)/,
    /(?<![\d-])\d+(?:[.,]\d\d?)? ?%/,
    /\bde\d\d(?: ?\d){18}/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);
const DOCUMENT_LABEL =
  /^(?:r|re|rg|rn|rng|rech|rechn|inv|invoice|beleg|.*rechnung.*)(?:nr|nummer|no)?$/;
const OTHER_LABEL =
  /^(?:an|ab|ls|plz|tel|mref|(?:angebot|auftr|bestell|liefersch|mandat|order|steuer|vertrag).*)$/;
/** Words that neither start nor end a list of numbers. */
const FILLER = /^(?:nr|nrn|nummer|no|und|u|and|bis)$/;

/** The words and digit groups of `text`, less the letters that are `silent`. */
export function partsOf(text: string, silent?: RegExp): string[] {
  return (silent ? fold(text).replace(silent, "") : fold(text)).match(PART) ?? [];
}

export function withoutZeros(digits: string): string {
  return digits[0] === "0" ? digits.replace(/^0+(?=\d)/, "") : digits;
}

/** Of a part that `partsOf` gave, which is all digits or all letters. */
function isDigits(part: string): boolean {
  return part < "a";
}

export function keysOf(number: string | null): NumberKeys | undefined {
  const parts = partsOf(number ?? "");
  const groups = parts.filter(isDigits);
  const yearAt = groups.length > 1 ? groups.findIndex((group) => YEAR.test(group)) : -1;
  // The longest other group, and of several the last.
  const serial = groups.reduce(
    (best, group, index) => index !== yearAt && group.length >= best.length ? group : best,
    "",
  );
  if (!serial) return undefined;
  return {
    whole: parts.join(""),
    digits: groups.join(""),
    serial,
    short: withoutZeros(serial),
    year: yearAt < 0 ? undefined : groups[yearAt],
    parts: parts.length,
  };
}

function tokenize(text: string): Token[] {
  let label: Token["label"];
  let end = 0;
  return (text.match(PART) ?? []).map((word) => {
    const start = text.indexOf(word, end);
    const gap = text.slice(end, start);
    end = start + word.length;
    if (gap.includes("|")) label = undefined;
    if (!isDigits(word) && !FILLER.test(word)) {
      label = DOCUMENT_LABEL.test(word) ? "document" : OTHER_LABEL.test(word) ? "other" : undefined;
    }
    return { text: word, gap, label };
  });
}

/** In `RE-104 2` and `RE-104-2` the number may go on; in `RE-104 03/2026` it does not. */
function goesOn(tokens: readonly Token[], end: number): boolean {
  const next = tokens[end + 1];
  return next !== undefined && /^\d\d?$/.test(next.text) && /^[ -]$/.test(next.gap) &&
    tokens[end + 2]?.gap !== "/";
}

function joinedYear(tokens: readonly Token[], start: number, end: number): string | undefined {
  const [before, after] = [start > 0 ? tokens[start - 1] : undefined, tokens[end + 1]];
  if (before && YEAR.test(before.text) && JOINT.test(tokens[start]?.gap ?? "")) return before.text;
  if (after && YEAR.test(after.text) && JOINT.test(after.gap)) return after.text;
}

/** `1042/43` also names 1043. */
function abbreviations(tokens: readonly Token[]): [string, Mention][] {
  if (!tokens.some(({ text }) => text.length <= 2 && isDigits(text))) return [];
  let full = "";
  return tokens.flatMap(({ text, gap, label }): [string, Mention][] => {
    if (!full || !/^\d\d?$/.test(text) || !/^ ?[/+,] ?$/.test(gap)) {
      full = /^\d{3,}$/.test(text) && !YEAR.test(text) && label !== "other" ? text : "";
      return [];
    }
    return [[withoutZeros(full.slice(0, -text.length) + text), {
      parts: 1,
      labelled: false,
      piece: true,
    }]];
  });
}

/** `RE-1042 bis RE-1045` also names those between. */
function ranges(text: string): [string, Mention][] {
  if (!text.includes(" bis ")) return [];
  return [...text.matchAll(RANGE)].flatMap(([, from, to]) => {
    const between = Number(to) - Number(from) - 1;
    return Array.from(
      { length: between <= MAX_RANGE ? between : 0 },
      (
        _,
        index,
      ): [string, Mention] => [String(Number(from) + index + 1), {
        parts: 1,
        labelled: false,
        piece: false,
      }],
    );
  });
}

/** `isWhole` tells whether a key is the whole number of some open document. */
export function readReference(
  purpose: string | null,
  isWhole: (key: string) => boolean,
): Reference {
  const customerNumbers: string[] = [];
  const text = fold(purpose ?? "").replace(/(?<=\d)o(?=\d)/g, "0").replace(NOISE, "|")
    .replace(CUSTOMER_NUMBER, (_, number: string) => {
      customerNumbers.push(partsOf(number).join(""));
      return "|";
    });
  const tokens = tokenize(text);
  const mentions = new Map([...abbreviations(tokens), ...ranges(text)]);
  const note = (spelling: string, mention: Mention): void => {
    if (mentions.get(spelling)?.piece ?? true) mentions.set(spelling, mention);
  };
  let takenUntil = -1;
  tokens.forEach((first, start) => {
    const inside = takenUntil;
    let key = "";
    let hasDigit = false;
    for (let end = start; end < start + MAX_PARTS; end++) {
      const token = tokens[end];
      if (!token || (end > start && token.gap.includes("|"))) break;
      key += token.text;
      hasDigit ||= isDigits(token.text);
      // An order or contract number counts only where it is too long to be a coincidence.
      if (!hasDigit || (first.label === "other" && /^\d{1,6}$/.test(key))) continue;
      const labelled = first.label === "document";
      // Without a label, short digits are a count or a day, and 2026 is a year.
      if (!labelled && (/^\d\d?$/.test(key) || YEAR.test(key))) continue;
      const mention = {
        parts: end - start + 1,
        labelled,
        piece: goesOn(tokens, end) || end <= inside,
        year: joinedYear(tokens, start, end),
      };
      note(key, mention);
      if (key[0] === "0") note(withoutZeros(key), mention);
      if (isWhole(key)) takenUntil = Math.max(takenUntil, end);
    }
  });
  return { mentions, customerNumbers };
}

/** Two neighbours swapped, or one digit dropped or added. Any other slip is just the next number. */
function isSlip(written: string, meant: string): boolean {
  const longer = Math.abs(written.length - meant.length);
  if (meant.length < 4 || longer > 1 || !DIGITS.test(written)) return false;
  if (longer === 1) return distance(written, meant) === 1;
  let at = 0;
  while (at < meant.length && meant[at] === written[at]) at++;
  return at < meant.length && written[at] === meant[at + 1] && written[at + 1] === meant[at] &&
    written.endsWith(meant.slice(at + 2));
}

/** Whether two keys differ in nothing but their digits. */
function isAlike(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) {
    if (a[at] !== b[at] && !(isDigits(a[at] ?? "") && isDigits(b[at] ?? ""))) return false;
  }
  return true;
}

/** How clearly the reference names the document with these `keys`. */
export function naming({ mentions }: Reference, keys: NumberKeys | undefined): Evidence {
  if (!keys) return NO_EVIDENCE;
  const { whole, digits, serial, year, parts } = keys;
  const exact = mentions.get(whole);
  if (exact && !exact.piece) {
    const distinctive = digits.length >= (whole === digits ? DISTINCT_DIGITS : 3);
    if (distinctive && exact.parts <= parts) return NAMED.whole;
    return exact.labelled || whole !== digits ? NAMED.labelled : NAMED.bare;
  }
  const short = [mentions.get(digits), mentions.get(keys.short)]
    .filter((mention) => mention && (!year || !mention.year || mention.year === year));
  const clear = short.find((mention) => !mention?.piece);
  if (clear && !exact) {
    const long = digits.length >= DISTINCT_DIGITS && clear === mentions.get(digits);
    return clear.labelled || long ? NAMED.labelled : NAMED.bare;
  }
  if (exact || short.length > 0) return NAMED.doubtful;
  let verdict = NO_EVIDENCE;
  mentions.forEach((mention, key) => {
    if (verdict === NAMED.slip) return;
    if (mention.parts === 1 && isSlip(key, serial)) verdict = NAMED.slip;
    else if ((whole !== digits || mention.labelled) && isAlike(key, whole) && !YEAR.test(key)) {
      verdict = NAMED.other;
    }
  });
  return verdict;
}
