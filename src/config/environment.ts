import { UserError } from "../core/errors.ts";
import type { CompanySettings, Settings } from "../core/settings.ts";
import { nearest } from "../core/text.ts";
import { TIERS } from "../core/tiers.ts";
import { TOOLSETS } from "../core/toolsets.ts";
import { readStateDir } from "./state_dir.ts";
import {
  readBaseUrl,
  readChoice,
  readPasswordHash,
  readSettingFile,
  readSwitch,
  readToken,
  readToolsets,
  readYear,
  SEVDESK_URL,
} from "./values.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export const SETTING_NAMES = [
  "SEVDESK_API_TOKEN",
  "SEVDESK_API_TOKEN_FILE",
  "SEVDESK_TIER",
  "SEVDESK_TOOLSETS",
  "SEVDESK_DRY_RUN",
  "SEVDESK_CONFIRM",
  "SEVDESK_APPROVAL_PASSWORD",
  "SEVDESK_APPROVAL_PASSWORD_FILE",
  "SEVDESK_INPUT_DIR",
  "SEVDESK_OUTPUT_DIR",
  "SEVDESK_STATE_DIR",
  "SEVDESK_VAT_BASIS",
  "SEVDESK_VAT_PERIOD",
  "SEVDESK_VAT_EXTENSION",
  "SEVDESK_LEGAL_FORM",
  "SEVDESK_FOUNDING_YEAR",
  "SEVDESK_HTTP_TOKEN",
  "SEVDESK_HTTP_TOKEN_FILE",
  "SEVDESK_BASE_URL",
] as const;
type SettingName = typeof SETTING_NAMES[number];

/** Reads one setting. A blank value counts as unset, as clients pass empty form fields on. */
type Setting = <T>(name: SettingName, read: (name: string, text: string) => T) => T | undefined;

const DEMO_TOKEN = "0123456789abcdef0123456789abcdef";

const asText = (_: string, text: string): string => text;
const oneOf = <T extends string>(...choices: T[]) => (name: string, text: string): T =>
  readChoice(name, text, choices);

/** A misspelled `SEVDESK_DRY_RUN` must not leave writes on. Unrelated names are left alone. */
function refuseNearMisses(env: Environment): void {
  for (const name of Object.keys(env)) {
    const meant = nearest(name, SETTING_NAMES, 3);
    if (meant && meant !== name) {
      throw new UserError(`${name} is not a setting; did you mean ${meant}? Rename or unset it.`);
    }
  }
}

function readSecret(
  setting: Setting,
  name: "SEVDESK_API_TOKEN" | "SEVDESK_HTTP_TOKEN",
): string | undefined {
  const direct = setting(name, readToken);
  const filed = setting(`${name}_FILE`, (key, path) => readToken(key, readSettingFile(key, path)));
  if (direct && filed) throw new UserError(`${name} and ${name}_FILE are both set; keep one.`);
  return direct ?? filed;
}

function readApprovalPassword(
  setting: Setting,
): Pick<Settings, "approvalPassword" | "approvalPasswordHash"> {
  const name = "SEVDESK_APPROVAL_PASSWORD";
  const approvalPassword = setting(name, asText);
  const approvalPasswordHash = setting(`${name}_FILE`, readPasswordHash);
  if (!approvalPassword || !approvalPasswordHash) return { approvalPassword, approvalPasswordHash };
  throw new UserError(`${name} and ${name}_FILE are both set; keep one.`);
}

function readCompany(setting: Setting, demo: boolean): CompanySettings {
  const company = {
    name: demo ? "demo" : "default",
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
  const token = demo ? DEMO_TOKEN : readSecret(setting, "SEVDESK_API_TOKEN");
  if (token) return { ...company, token };
  throw new UserError(
    "SEVDESK_API_TOKEN is not set. Set it (or SEVDESK_API_TOKEN_FILE) to your sevDesk API " +
      "token, or try the sample company with --demo.",
  );
}

/** Turns environment variables into settings, or throws one line that names the wrong one. */
export function readSettings(env: Environment, { demo = false } = {}): Settings {
  refuseNearMisses(env);
  const setting: Setting = (name, read) => {
    const text = env[name]?.trim();
    return text ? read(name, text) : undefined;
  };
  return {
    demo,
    baseUrl: setting("SEVDESK_BASE_URL", readBaseUrl) ?? SEVDESK_URL,
    toolsets: setting("SEVDESK_TOOLSETS", readToolsets) ??
      TOOLSETS.filter((toolset) => toolset !== "advanced"),
    dryRun: setting("SEVDESK_DRY_RUN", readSwitch) ?? false,
    confirm: setting("SEVDESK_CONFIRM", oneOf("all", "binding")) ?? "all",
    ...readApprovalPassword(setting),
    stateDir: readStateDir(env),
    httpToken: readSecret(setting, "SEVDESK_HTTP_TOKEN"),
    companies: [readCompany(setting, demo)],
  };
}
