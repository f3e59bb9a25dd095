/** The answers of the last `setup`, for commands typed in a shell. A server never reads them. */
import { join } from "node:path";
import { readConfigDir } from "../config/config_dir.ts";
import type { Environment } from "../config/environment.ts";
import { parseJsonc, stringsOf } from "../config/jsonc.ts";
import { readSettingFile } from "../config/values.ts";
import { UserError } from "../core/errors.ts";
import { NETWORK_VARIABLES } from "../core/permissions.ts";
import { statIfAny } from "../core/stat.ts";

export type Variables = Record<string, string>;

const COMPANY_SOURCES = ["SEVDESK_API_TOKEN", "SEVDESK_API_TOKEN_FILE", "SEVDESK_ACCOUNTS_FILE"];

/** Settings that exclude each other: whichever is given replaces them all. */
const RIVALS = [COMPANY_SOURCES, ["SEVDESK_APPROVAL_PASSWORD", "SEVDESK_APPROVAL_PASSWORD_FILE"]];

export function namesCompany(env: Environment): boolean {
  return COMPANY_SOURCES.some((name) => env[name]?.trim());
}

/** `base` with every variable that `given` does not leave blank. */
export function overlay(base: Variables, given: Environment): Variables {
  const set = Object.entries(stringsOf(given)).filter(([, value]) => value.trim());
  const replaced = RIVALS.filter((names) => set.some(([name]) => names.includes(name))).flat();
  const kept = Object.entries(base).filter(([name]) => !replaced.includes(name));
  return Object.fromEntries([...kept, ...set]);
}

/** `${input:password}` or `${workspaceFolder}/Belege`: only the client knows what it stands for. */
export function isPlaceholder(value = ""): boolean {
  return /^\$\{[^}]+\}([/\\].*)?$/.test(value);
}

export function storedPath(configDir: string): string {
  return join(configDir, "settings.json");
}

/** Where the system will not tell, reading the file names the cause. */
function isMissing(path: string): boolean {
  try {
    return !statIfAny(path);
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied) return false;
    throw error;
  }
}

export function readStored(env: Environment): Variables {
  const configDir = readConfigDir(env);
  if (!configDir || isMissing(storedPath(configDir))) return {};
  const path = storedPath(configDir);
  return stringsOf(parseJsonc(path, readSettingFile("The answers of setup", path)).value);
}

/** Deno reads these from the environment at the first request, not at its start. */
export function applyNetwork(env: Environment): void {
  for (const name of NETWORK_VARIABLES) {
    const value = env[name];
    if (value && !Deno.env.get(name)) Deno.env.set(name, value);
  }
}

/** The stored answers count only while the shell names no company, and its variables win. */
export function shellEnvironment({ demo = false } = {}): Environment {
  const env = Deno.env.toObject();
  if (demo || namesCompany(env)) return env;
  const merged = overlay(readStored(env), env);
  applyNetwork(merged);
  return merged;
}

export function requireCompany(env: Environment, { demo = false } = {}): Environment {
  if (demo || namesCompany(env)) return env;
  throw new UserError(
    "No sevDesk account is set up. Run `sevdesk-mcp setup CLIENT` or set SEVDESK_API_TOKEN; or " +
      "try the sample company with --demo.",
  );
}
