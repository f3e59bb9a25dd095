/** What each company has of its own, whether the environment or the accounts file gives it. */
import { UserError } from "../core/errors.ts";
import type { CompanySettings } from "../core/settings.ts";
import { TIERS } from "../core/tiers.ts";
import { readChoice, readSettingFile, readSwitch, readToken, readYear } from "./values.ts";

/** The keys of a company in the accounts file, by the setting that each stands for. */
export const COMPANY_KEYS = {
  SEVDESK_API_TOKEN: "token",
  SEVDESK_API_TOKEN_FILE: "tokenFile",
  SEVDESK_TIER: "tier",
  SEVDESK_INPUT_DIR: "inputDir",
  SEVDESK_OUTPUT_DIR: "outputDir",
  SEVDESK_VAT_BASIS: "vatBasis",
  SEVDESK_VAT_PERIOD: "vatPeriod",
  SEVDESK_VAT_EXTENSION: "vatExtension",
  SEVDESK_LEGAL_FORM: "legalForm",
  SEVDESK_FOUNDING_YEAR: "foundingYear",
} as const;
type CompanySettingName = keyof typeof COMPANY_KEYS;

/** Reads one setting. A blank value counts as unset, as clients pass empty form fields on. */
export type Setting<Name extends string = CompanySettingName> = <T>(
  name: Name,
  read: (name: string, text: string) => T,
) => T | undefined;

export const asText = (_: string, text: string): string => text;
export const oneOf = <T extends string>(...choices: T[]) => (name: string, text: string): T =>
  readChoice(name, text, choices);

/** A token that is given either directly or in a file. */
export function readSecret<Name extends string>(
  setting: Setting<Name | `${Name}_FILE`>,
  name: Name,
): string | undefined {
  const direct = setting(name, (key, text) => ({ key, token: readToken(key, text) }));
  const filed = setting(`${name}_FILE`, (key, path) => {
    if (direct) throw new UserError(`${direct.key} and ${key} are both set; keep one.`);
    return readToken(key, readSettingFile(key, path));
  });
  return direct?.token ?? filed;
}

export function readProfile(setting: Setting): Omit<CompanySettings, "name" | "token"> {
  return {
    tier: setting("SEVDESK_TIER", oneOf(...TIERS)) ?? "read",
    inputDir: setting("SEVDESK_INPUT_DIR", asText),
    outputDir: setting("SEVDESK_OUTPUT_DIR", asText),
    tax: {
      vatBasis: setting("SEVDESK_VAT_BASIS", oneOf("accrual", "cash")),
      filingPeriod: setting("SEVDESK_VAT_PERIOD", oneOf("monthly", "quarterly", "yearly")),
      deadlineExtension: setting("SEVDESK_VAT_EXTENSION", readSwitch),
      legalForm: setting(
        "SEVDESK_LEGAL_FORM",
        oneOf("freelancer", "sole_trader", "partnership", "corporation"),
      ),
      foundingYear: setting("SEVDESK_FOUNDING_YEAR", readYear),
    },
  };
}
