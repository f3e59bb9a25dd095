/** What people call a country, beside the two names that sevDesk has for it. */
import { fold } from "../core/text.ts";

/** Folded names that the runtime's locale data lacks. */
const EVERYDAY: Readonly<Record<string, string>> = {
  AE: "vae, uae",
  CZ: "tschechische republik, czech republic",
  DE: "brd, bundesrepublik deutschland",
  GB: "grossbritannien, great britain, britain, england, schottland, scotland, wales",
  NL: "holland, the netherlands",
  TR: "turkey",
  US: "amerika, america, vereinigte staaten von amerika, united states of america",
};

/** The one of `codes` whose country has this name, long or short, in German or English. */
export function countryCodeOf(said: string, codes: readonly string[]): string | undefined {
  const plain = (name = ""): string => fold(name).replaceAll(".", "");
  const wanted = plain(said);
  const styles = ["de", "en"].flatMap((language) =>
    (["long", "short"] as const).map((style) =>
      new Intl.DisplayNames(language, { type: "region", style })
    )
  );
  return codes.filter((code) => /^[A-Z]{2}$/.test(code)).find((code) =>
    EVERYDAY[code]?.split(", ").includes(wanted) ||
    styles.some((names) => plain(names.of(code)) === wanted)
  );
}
