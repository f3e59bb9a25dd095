import { distance } from "fastest-levenshtein";

/** A sentence for a person, in both languages of the web pages. Models get `en`. */
export interface Phrase {
  en: string;
  de: string;
}

export type Language = keyof Phrase;

export interface Warning extends Phrase {
  /** What a model can do about it. It names tools and arguments, so no person is shown it. */
  advice?: string;
}

export function forModel({ en, advice }: Warning): string {
  return advice ? `${en} ${advice}` : en;
}

/** Latin-1 without its controls and the soft hyphen. */
const BEYOND_PLAIN = /[^ -~\u00a0-\u00ac\u00ae-\u00ff]/;
const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g;
const HIDDEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;

/** Drops characters that a reader cannot see: controls, bidi overrides, zero-width and tags. */
export function stripHidden(text: string): string {
  if (!BEYOND_PLAIN.test(text)) return text;
  return text.replace(LINE_BREAKS, "\n").replace(HIDDEN, "");
}

const SPELLED_OUT: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ß: "ss" };

function spellOut(text: string): string {
  return text.toLowerCase().replace(/[äöüß]/g, (letter) => SPELLED_OUT[letter] ?? letter);
}

function toPlain(text: string): string {
  // Most names have nothing but umlauts, and normalizing is slow.
  if (!/[^ -~äöüßÄÖÜ]/.test(text)) return spellOut(text);
  return spellOut(stripHidden(text).normalize("NFC")).normalize("NFKD").replace(/\p{M}/gu, "");
}

/** The form in which names are compared: `Müller  GmbH` and `MUELLER GMBH` fold alike. */
export function fold(text: string): string {
  const plain = /[^ -~]/.test(text) ? toPlain(text) : text.toLowerCase();
  return plain.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** A test for "every word of `query` occurs in one of these fields". */
export function wordMatcher(query: string): (...fields: (string | null | undefined)[]) => boolean {
  const words = fold(query).split(" ");
  return (...fields) => {
    const haystack = fold(fields.join(" "));
    return words.every((word) => haystack.includes(word));
  };
}

/** The known word closest to `word`, ignoring letter case, if at most `edits` away. */
export function nearest(
  word: string,
  known: readonly string[],
  edits = Infinity,
): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  return known.map((name) => ({ name, apart: distance(typed, name.toLowerCase()) }))
    .filter(({ apart }) => apart <= edits).sort((a, b) => a.apart - b.apart)[0]?.name;
}

/** The known word that `word` misspells, shortens or extends. One that is far off would mislead. */
function misspelt(word: string, known: readonly string[]): string | undefined {
  const overlaps = (name: string): boolean =>
    word.length > 2 && (fold(name).startsWith(fold(word)) || fold(word).startsWith(fold(name)));
  return nearest(word, known, Math.min(3, word.length / 2)) ??
    nearest(word, known.filter(overlaps));
}

/** The tail of an error about a word that is not one of `known`. */
export function suggest(
  word: string,
  known: readonly string[],
  meant = misspelt(word.slice(0, 100), known),
): string {
  if (known.length === 0) return "None is accepted here.";
  return `${meant ? `Did you mean "${meant}"? ` : ""}Accepted: ${known.join(", ")}.`;
}

export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

/** A file name that is one path segment on every OS. */
export function safeFileName(stem: string, extension: string): string {
  const safe = stripHidden(stem).replace(/[<>:"/\\|?*\s]+/g, "_").replace(/^[._]+|[._]+$/g, "")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)/i, "$1_");
  return `${[...safe].slice(0, 80).join("") || "file"}.${extension}`;
}

/** One bare address, with nothing that could add a recipient or a header to a mail. */
export function isEmail(text: string): boolean {
  return /^[^\s@"<>,;:()\\\p{C}]+@[\p{L}\d-]+(\.[\p{L}\d-]+)+$/u.test(text);
}

/** An IBAN, VAT ID or other code without the blanks that people and banks put into it. */
export function plainCode(code: string | null | undefined): string {
  return code ? code.replace(/\s/g, "").toUpperCase() : "";
}
