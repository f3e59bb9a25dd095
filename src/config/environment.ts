import { UserError } from "../core/errors.ts";
import type { CompanySettings, Settings } from "../core/settings.ts";
import { nearest } from "../core/text.ts";
import { TOOLSETS } from "../core/toolsets.ts";
import { readAccounts } from "./accounts.ts";
import { asText, oneOf, readProfile, readSecret, type Setting } from "./company.ts";
import { readStateDir } from "./state_dir.ts";
import {
  readBaseUrl,
  readCount,
  readPasswordHash,
  readPublicUrl,
  readSwitch,
  readToolsets,
  SEVDESK_URL,
} from "./values.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export const SETTING_NAMES = [
  "SEVDESK_API_TOKEN",
  "SEVDESK_API_TOKEN_FILE",
  "SEVDESK_ACCOUNTS_FILE",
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
  "SEVDESK_HTTP_RATE_LIMIT",
  "SEVDESK_PUBLIC_URL",
  "SEVDESK_BASE_URL",
] as const;
type SettingName = typeof SETTING_NAMES[number];

const DEMO_TOKEN = "0123456789abcdef0123456789abcdef";

/** A misspelled `SEVDESK_DRY_RUN` must not leave writes on. Unrelated names are left alone. */
function refuseNearMisses(env: Environment): void {
  for (const name of Object.keys(env)) {
    // By its letters this is closest to `SEVDESK_TIER`, which is no place for a token.
    const meant = name === "SEVDESK_TOKEN" ? "SEVDESK_API_TOKEN" : nearest(name, SETTING_NAMES, 3);
    if (meant && meant !== name) {
      throw new UserError(`${name} is not a setting; did you mean ${meant}? Rename or unset it.`);
    }
  }
}

function readApprovalPassword(
  setting: Setting<SettingName>,
): Pick<Settings, "approvalPassword" | "approvalPasswordHash"> {
  const name = "SEVDESK_APPROVAL_PASSWORD";
  const approvalPassword = setting(name, asText);
  const approvalPasswordHash = setting(`${name}_FILE`, readPasswordHash);
  if (!approvalPassword || !approvalPasswordHash) return { approvalPassword, approvalPasswordHash };
  throw new UserError(`${name} and ${name}_FILE are both set; keep one.`);
}

function readCompanies(setting: Setting<SettingName>, demo: boolean): CompanySettings[] {
  if (demo) return [{ ...readProfile(setting), name: "demo", token: DEMO_TOKEN }];
  const profile = readProfile(setting);
  const token = readSecret(setting, "SEVDESK_API_TOKEN");
  const file = setting("SEVDESK_ACCOUNTS_FILE", asText);
  if (token && file) {
    throw new UserError("SEVDESK_API_TOKEN and SEVDESK_ACCOUNTS_FILE are both set; keep one.");
  }
  if (file) return readAccounts(file, setting);
  if (token) return [{ ...profile, name: "default", token }];
  throw new UserError(
    "SEVDESK_API_TOKEN is not set. Set it (or SEVDESK_API_TOKEN_FILE) to your sevDesk API " +
      "token, or try the sample company with --demo. `sevdesk-mcp setup CLIENT` sets it for a " +
      "client.",
  );
}

export function settingsIn(env: Environment): Setting<SettingName> {
  return (name, read) => {
    const text = env[name]?.trim();
    return text ? read(name, text) : undefined;
  };
}

/** Turns environment variables into settings, or throws one line that names the wrong one. */
export function readSettings(env: Environment, { demo = false } = {}): Settings {
  refuseNearMisses(env);
  const setting = settingsIn(env);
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
    httpRateLimit: setting("SEVDESK_HTTP_RATE_LIMIT", readCount),
    publicUrl: setting("SEVDESK_PUBLIC_URL", readPublicUrl),
    companies: readCompanies(setting, demo),
  };
}
