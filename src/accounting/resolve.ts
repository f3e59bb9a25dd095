import { UserError } from "../core/errors.ts";
import { fold, wordMatcher } from "../core/text.ts";

const MAX_LISTED = 10;

/** No record is what a person said. */
export class NoMatch extends UserError {}

/** The single match for what a person said. None or several are an error that says what to do. */
export function onlyMatch<T>(
  matches: readonly T[],
  { what, said, describe, lookup }: {
    what: string;
    said: string;
    describe: (match: T) => string;
    /** The tool call that shows what exists. */
    lookup: string;
  },
): T {
  const [match] = matches;
  if (match === undefined) {
    throw new NoMatch(`No ${what} matches "${said}". Look with ${lookup}.`);
  }
  if (matches.length === 1) return match;
  const listed = matches.slice(0, MAX_LISTED).map(describe).join("; ");
  const more = matches.length > MAX_LISTED ? "; …" : "";
  throw new UserError(
    `"${said}" matches ${matches.length} records: ${listed}${more}. ` +
      `Name the ${what} by its id, written as "id:${/\bid (\d+)/.exec(listed)?.[1] ?? 1}".`,
  );
}

/** `id:42` can only be an id, where a bare `42` may also be a number or a name. */
export function explicitId(said: string): string | undefined {
  return /^id[: ] ?(\d{1,18})$/i.exec(said.trim())?.[1];
}

/** The id that `said` could be. */
export function possibleId(said: string): string | undefined {
  return explicitId(said) ?? /^[1-9]\d{0,17}$/.exec(said.trim())?.[0];
}

/** Rows whose id or one of whose `names` is `said`; failing that, those that hold all its words. */
export function bestMatches<T extends { id: string }>(
  rows: readonly T[],
  said: string,
  names: (row: T) => (string | null | undefined)[],
): T[] {
  const id = possibleId(said);
  if (explicitId(said)) return rows.filter((row) => row.id === id);
  const wanted = fold(said);
  const exact = rows.filter((row) =>
    row.id === id || names(row).some((name) => name && fold(name) === wanted)
  );
  // Part of a number is no hint: `100` must not find customer 10042.
  if (exact.length > 0 || !/\p{L}/u.test(wanted)) return exact;
  const matches = wordMatcher(said);
  return rows.filter((row) => matches(...names(row)));
}
