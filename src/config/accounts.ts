/** The accounts file: `{"accounts": {"NAME": {"token": "…"}}}`, with comments allowed. */
import type { Node } from "jsonc-parser";
import { UserError } from "../core/errors.ts";
import type { CompanySettings } from "../core/settings.ts";
import { fold, suggest, truncate } from "../core/text.ts";
import { lowestTier, TIERS } from "../core/tiers.ts";
import { asText, COMPANY_KEYS, oneOf, readProfile, readSecret, type Setting } from "./company.ts";
import { parseJsonc, withoutBom } from "./jsonc.ts";
import { readSettingFile } from "./values.ts";

/** Not imported, as a start without this file can do without all of Node's modules. */
const paths = (): typeof import("node:path") => process.getBuiltinModule("node:path");

/** It also names a folder, and stands in comma lists. */
const NAME = /^[\p{L}\p{N}][^\p{C}/\\,:*?"<>|]{0,39}(?<! )$/u;

/** systemd lets the service read its credentials by an ACL, which shows as a right of the group. */
const SYSTEMD_CREDENTIALS = "/run/credentials/";

/** The file's text without a BOM, unless others can get at the tokens in it. */
export function readAccountsText(path: string): string {
  const text = readSettingFile("SEVDESK_ACCOUNTS_FILE", path);
  const others = path.startsWith(SYSTEMD_CREDENTIALS) ? 0o007 : 0o077;
  if (Deno.build.os !== "windows" && (Deno.statSync(path).mode ?? 0) & others) {
    throw new UserError(
      `SEVDESK_ACCOUNTS_FILE holds tokens, and others have access to it. Run: chmod 600 ${path}`,
    );
  }
  return withoutBom(text);
}

/** An object's members. `JSON.parse` would let the last of two equal keys win unnoticed. */
function membersOf(node: Node | undefined, at: string, known?: string[]): Map<string, Node> {
  if (node?.type !== "object") throw new UserError(`${at} must be an object in braces.`);
  const members = new Map<string, Node>();
  for (const { children: [keyNode, value] = [] } of node.children ?? []) {
    const key = String(keyNode?.value);
    const shown = JSON.stringify(truncate(key, 24));
    if (known && !known.includes(key)) {
      throw new UserError(`${at} has the unknown key ${shown}. ${suggest(key, known)}`);
    }
    if (members.keys().some((other) => fold(other) === fold(key))) {
      throw new UserError(`${at} has ${shown} twice; keep one.`);
    }
    if (value) members.set(key, value);
  }
  return members;
}

/** The file's companies by name, before anything in them is checked. */
export function accountEntries(path: string, text: string): Map<string, Node> {
  const { root } = parseJsonc(path, text);
  return membersOf(membersOf(root, path, ["accounts"]).get("accounts"), `${path}: "accounts"`);
}

export function checkAccountName(name: string): void {
  if (NAME.test(name)) return;
  throw new UserError(
    `${JSON.stringify(truncate(name, 60))} cannot name a company: use up to 40 characters, a ` +
      'letter or digit first, and none of / \\ , : * ? " < > |',
  );
}

function entrySetting(path: string, name: string, node: Node): Setting {
  const members = membersOf(node, `${path}: ${name}`, Object.values(COMPANY_KEYS));
  return (setting, read) => {
    const key = COMPANY_KEYS[setting];
    const at = `${path}: ${name}.${key}`;
    const member = members.get(key);
    if (member?.children) throw new UserError(`${at} must be a single value.`);
    const text = String(member?.value ?? "").trim();
    if (!text) return undefined;
    const { dirname, isAbsolute, join } = paths();
    const isRelative = /(Dir|File)$/.test(key) && !isAbsolute(text);
    return read(at, isRelative ? join(dirname(path), text) : text);
  };
}

/** The environment gives the defaults. Its tier is also a ceiling, and its folders are divided. */
export function readAccount(
  path: string,
  [name, node]: [string, Node],
  environment: Setting,
): CompanySettings {
  checkAccountName(name);
  const own = entrySetting(path, name, node);
  const token = readSecret(own, "SEVDESK_API_TOKEN");
  if (!token) throw new UserError(`${path}: ${name} has no "token"; add it, or a "tokenFile".`);
  const profile = readProfile((setting, read) => own(setting, read) ?? environment(setting, read));
  const folder = (setting: "SEVDESK_INPUT_DIR" | "SEVDESK_OUTPUT_DIR"): string | undefined =>
    own(setting, asText) ?? environment(setting, (_, shared) => paths().join(shared, name));
  return {
    ...profile,
    name,
    token,
    tier: lowestTier(profile.tier, environment("SEVDESK_TIER", oneOf(...TIERS)) ?? "external"),
    inputDir: folder("SEVDESK_INPUT_DIR"),
    outputDir: folder("SEVDESK_OUTPUT_DIR"),
  };
}

export function readAccounts(path: string, environment: Setting): CompanySettings[] {
  const entries = [...accountEntries(path, readAccountsText(path))];
  if (entries.length > 0) return entries.map((entry) => readAccount(path, entry, environment));
  throw new UserError(`${path} names no company; add one with \`sevdesk-mcp account add NAME\`.`);
}
