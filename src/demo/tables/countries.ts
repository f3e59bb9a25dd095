interface Country {
  id: string;
  /** ISO 3166 in lower case. */
  code: string;
  name: string;
  nameEn: string;
}

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const NO_COUNTRIES = /^(DE|EU|EZ|UN|QO|X[AB]|ZZ)$/;
const german = new Intl.DisplayNames("de", { type: "region", fallback: "none" });
const english = new Intl.DisplayNames("en", { type: "region" });

function isCountry(code: string): boolean {
  const isCurrent = (): boolean => new Intl.Locale(`und-${code}`).region === code;
  return !NO_COUNTRIES.test(code) && german.of(code) !== undefined && isCurrent();
}

const CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(isCountry);

export const COUNTRIES: readonly Country[] = [
  ...["DE", ...CODES].map((code, index) => ({
    id: String(index ? 1300 + index : 1),
    code: code.toLowerCase(),
    name: german.of(code) ?? code,
    nameEn: english.of(code) ?? code,
  })),
  // sevDesk's codes are not unique.
  { id: "1701", code: "gb", name: "England", nameEn: "England" },
];

const IDS = new Map(COUNTRIES.toReversed().map(({ code, id }) => [code, id]));

export function countryId(code: string | null): string | undefined {
  return IDS.get(code ?? "");
}
