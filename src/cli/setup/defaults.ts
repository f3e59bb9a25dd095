/** The settings from which `setup` starts, and those that it may leave in a client's configuration. */
import { type Environment, SETTING_NAMES } from "../../config/environment.ts";
import { absolutePath } from "../../core/paths.ts";
import { NETWORK_VARIABLES } from "../../core/permissions.ts";
import { isPlaceholder, namesCompany, overlay, readStored, type Variables } from "../stored.ts";
import type { Interview } from "./answers.ts";
import { TAX_PROFILE } from "./questions.ts";

/** A further client starts from the same books, but from no right that an earlier one was given. */
const INHERITED = [
  "SEVDESK_API_TOKEN_FILE",
  "SEVDESK_ACCOUNTS_FILE",
  "SEVDESK_BASE_URL",
  "SEVDESK_STATE_DIR",
];

const ONLY_FOR_HTTP = /^SEVDESK_(HTTP_|PUBLIC_URL)/;
const OWN_NAMES: readonly string[] = [
  ...SETTING_NAMES.filter((name) => !ONLY_FOR_HTTP.test(name)),
  ...NETWORK_VARIABLES,
];
const IS_PATH = /^SEVDESK_\w+_(DIR|FILE)$|^DENO_CERT$|^NODE_EXTRA_CA_CERTS$/;

function pick(env: Environment, names: readonly string[]): Variables {
  return overlay({}, Object.fromEntries(names.map((name) => [name, env[name]])));
}

/** A client starts the server in a folder of its own choice. */
function withAbsolutePaths(env: Variables): Variables {
  return Object.fromEntries(
    Object.entries(env).map((
      [name, value],
    ) => [name, IS_PATH.test(name) ? absolutePath(value) : value]),
  );
}

/** The shell's settings win over the client's entry, or else over those of the last `setup`. */
export function startingSettings(shell: Environment, entry?: Variables, demo = false): Variables {
  const given = withAbsolutePaths(pick(shell, OWN_NAMES));
  if (demo) {
    const harmless = Object.keys(given).filter((name) => !namesCompany({ [name]: name }));
    return overlay(entry ?? {}, pick(given, harmless));
  }
  const inherited = [...namesCompany(given) ? [] : INHERITED, ...NETWORK_VARIABLES];
  return overlay(entry ?? pick(readStored(shell), inherited), given);
}

/** Another company's tax profile would make the VAT figures wrong. */
export function inheritTaxProfile({ env, flags }: Interview, stored: Variables): void {
  const file = env.SEVDESK_API_TOKEN_FILE;
  if (!file || file !== stored.SEVDESK_API_TOKEN_FILE) return;
  for (const { flag, setting } of TAX_PROFILE) {
    const value = stored[setting];
    if (value && flags[flag] === undefined) env[setting] ??= value;
  }
}

/** Leaves out a proxy's address with a password in it, unless the entry already had it. */
export function withoutProxyLogin(env: Variables, entry: Variables = {}): Variables {
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) =>
      !(/_proxy$/i.test(name) && value.includes("@") && entry[name] !== value)
    ),
  );
}

/** What is printed gets pasted into chats, and a variable added by hand may be a secret. */
export function withForeignHidden(env: Variables, shown: Variables = {}): Variables {
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => {
      const isHarmless = OWN_NAMES.includes(name) || isPlaceholder(value) || shown[name] === value;
      return [name, isHarmless ? value : "(hidden)"];
    }),
  );
}
