/** Readers of single values. Each error names the setting and never falls back to a default. */
import { UserError } from "../core/errors.ts";
import { LOOPBACK_HOSTS, SEVDESK_HOST } from "../core/permissions.ts";
import { suggest } from "../core/text.ts";
import { type Toolset, TOOLSETS } from "../core/toolsets.ts";

export const SEVDESK_URL = `https://${SEVDESK_HOST}/api/v1`;

/** A sevDesk token that was put into the wrong setting must not be quoted back into a log. */
function shown(text: string): string {
  return text.replace(/(?<![\w/\\])[\da-f]{32}$/i, "[secret]");
}

const quoted = (text: string): string => JSON.stringify(shown(text));

export function readChoice<T extends string>(name: string, text: string, choices: readonly T[]): T {
  const choice = choices.find((known) => known === text.trim().toLowerCase());
  if (choice) return choice;
  throw new UserError(`${name}: unknown value ${quoted(text)}. ${suggest(text, choices)}`);
}

export function readSwitch(name: string, text: string): boolean {
  const on = ["1", "true", "yes", "on"];
  return on.includes(readChoice(name, text, [...on, "0", "false", "no", "off"]));
}

export function readYear(name: string, text: string): number {
  if (/^(1[89]|20)\d\d$/.test(text)) return Number(text);
  throw new UserError(`${name}: ${quoted(text)} is not a year; write it like 2019.`);
}

export function readCount(name: string, text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new UserError(`${name}: ${quoted(text)} is not a whole number above 0.`);
}

export function readToolsets(name: string, text: string): Toolset[] {
  const named = text.split(/[\s,;]+/).filter(Boolean)
    .map((word) => readChoice(name, word, [...TOOLSETS, "all"]));
  if (named.length === 0) throw new UserError(`${name} names no toolset; list some or unset it.`);
  return TOOLSETS.filter((toolset) => named.includes(toolset) || named.includes("all"));
}

/** Takes a secret as people paste it: with blanks, a line end, quotes or `Bearer` in front. */
export function readToken(name: string, text: string): string {
  const token = text.trim().replace(/^(["'])(.*)\1$/s, "$2").replace(/^\s*bearer\s/i, "")
    .replace(/\s/g, "");
  if (/^[!-~]+$/.test(token)) return token;
  throw new UserError(`${name} is empty or has characters that no token has; copy it again.`);
}

export function readBaseUrl(name: string, text: string): string {
  const url = URL.parse(text);
  const plain = url && !url.username && !url.password && !url.search && !url.hash;
  if (plain) {
    const base = url.href.replace(/\/+$/, "");
    const loopback = /^https?:$/.test(url.protocol) && LOOPBACK_HOSTS.includes(url.hostname);
    if (loopback || base === SEVDESK_URL) return base;
  }
  throw new UserError(`${name} must be ${SEVDESK_URL} or a loopback address; correct or unset it.`);
}

/** The origin at which clients reach the server. People paste it with `/mcp` at its end. */
export function readPublicUrl(name: string, text: string): string {
  const url = URL.parse(text);
  const safe = url?.protocol === "https:" ||
    (url?.protocol === "http:" && LOOPBACK_HOSTS.includes(url.hostname));
  if (url && safe && url.href.replace(/\/(mcp\/?)?$/, "") === url.origin) return url.origin;
  throw new UserError(`${name} must be https and have no path, like https://books.example.com.`);
}

export function readSettingFile(name: string, path: string): string {
  try {
    return Deno.readTextFileSync(path);
  } catch (error) {
    const cause = error instanceof Error ? error.name : "unreadable";
    throw new UserError(
      `${name}: cannot read ${shown(path)} (${cause}); check the path and its rights.`,
    );
  }
}

export function readPasswordHash(name: string, path: string): string {
  const hash = readSettingFile(name, path).trim();
  if (/^\$scrypt\$ln=15,r=8,p=3\$[\w+/]{22}\$[\w+/]{43}$/.test(hash)) return hash;
  throw new UserError(
    `${name}: ${path} must hold the password's hash, never the password; \`sevdesk-mcp setup\` ` +
      "writes one.",
  );
}
