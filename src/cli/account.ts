/** `sevdesk-mcp account`: edits the accounts file, and keeps its comments. */
import { existsSync, readdirSync } from "node:fs";
import {
  accountEntries,
  checkAccountName,
  readAccount,
  readAccountsText,
} from "../config/accounts.ts";
import { COMPANY_KEYS } from "../config/company.ts";
import { settingsIn } from "../config/environment.ts";
import { readStateDir } from "../config/state_dir.ts";
import { readToken } from "../config/values.ts";
import { UserError } from "../core/errors.ts";
import { absolutePath } from "../core/paths.ts";
import { render } from "../core/render.ts";
import type { CompanySettings } from "../core/settings.ts";
import { fold, suggest } from "../core/text.ts";
import { dropCompany } from "../server/logins/companies.ts";
import { loginsPath, openLogins } from "../server/logins/file.ts";
import { parseAction, UsageError } from "./arguments.ts";
import { parseFlags } from "./flags.ts";
import { withMember, withoutMember } from "./jsonc_edit.ts";
import { exclusively, requireUtf8, requireWritable, writePrivate } from "./private_file.ts";
import { obtainSecret } from "./secret.ts";
import { askSecret } from "./terminal.ts";

const EMPTY = '{\n  "accounts": {}\n}\n';
const RESTART = "Restart the server for it to take effect.";

/** `--input-dir` sets `inputDir`. */
const KEY_OF_FLAG = new Map(
  Object.values(COMPANY_KEYS).filter((key) => !key.startsWith("token"))
    .map((key) => [key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), key]),
);

type Flags = Record<string, string | undefined>;

/** People create the file empty, to set its rights first. */
function textOf(path: string): string {
  const text = existsSync(path) ? readAccountsText(path) : "";
  return text.trim() ? text : EMPTY;
}

function textToEdit(path: string): string {
  const text = textOf(path);
  if (existsSync(path)) {
    requireUtf8(path);
    requireWritable(path);
  }
  return text;
}

function companiesIn(path: string, text: string, only?: string): CompanySettings[] {
  return [...accountEntries(path, text)].filter(([name]) => name === (only ?? name))
    .map((entry) => readAccount(path, entry, settingsIn(Deno.env.toObject())));
}

/** Ends the logins' rights to the company of that name. A running server sees it at once. */
function dropRights(name: string): string {
  const stateDir = readStateDir(Deno.env.toObject());
  if (!stateDir || !existsSync(loginsPath(stateDir))) return "";
  const db = openLogins(loginsPath(stateDir));
  try {
    const people = dropCompany(db, name);
    return people.length > 0
      ? ` Access to the removed company ended for ${people.join(", ")}.`
      : "";
  } finally {
    db[Symbol.dispose]();
  }
}

/** A folder that follows from the name may hold the files of a company that had it before. */
function refuseLeftovers(company: CompanySettings, flags: Flags): void {
  const folders = { "input-dir": company.inputDir, "output-dir": company.outputDir };
  for (const [flag, folder] of Object.entries(folders)) {
    if (flags[flag] || !folder) continue;
    const path = absolutePath(folder);
    if (!existsSync(path) || readdirSync(path).length === 0) continue;
    throw new UserError(
      `Cannot add ${company.name}: ${folder} already holds files. Move them away or, if they ` +
        `are this company's, name that folder with --${flag}.`,
    );
  }
}

function textWithRoomFor(path: string, name: string): string {
  const text = textToEdit(path);
  if (!accountEntries(path, text).keys().some((other) => fold(other) === fold(name))) return text;
  throw new UserError(`${path} already has ${name}; remove it first, or edit the file.`);
}

async function add(path: string, name: string, flags: Flags): Promise<string> {
  checkAccountName(name);
  // Refuses before anybody looks up a token.
  textWithRoomFor(path, name);
  const typed = await obtainSecret({
    flag: "--token-file",
    file: flags["token-file"],
    ask: () => askSecret(`sevDesk API token of ${name}: `),
  });
  const given = [...KEY_OF_FLAG].flatMap(([flag, key]) => {
    const value = flags[flag];
    return value ? [[key, key.endsWith("Dir") ? absolutePath(value) : value]] : [];
  });
  const entry = { token: readToken("The token", typed), ...Object.fromEntries(given) };
  return exclusively(path, () => {
    const text = withMember(textWithRoomFor(path, name), "accounts", name, entry);
    const [company] = companiesIn(path, text, name);
    if (company) refuseLeftovers(company, flags);
    const dropped = dropRights(name);
    writePrivate(path, text);
    return `Added ${name} to ${path}, at tier ${company?.tier}.${dropped} ${RESTART}`;
  });
}

function remove(path: string, name: string): string {
  const text = textToEdit(path);
  const names = [...accountEntries(path, text).keys()];
  if (!names.includes(name)) throw new UserError(`${path} has no ${name}. ${suggest(name, names)}`);
  const rest = withoutMember(text, "accounts", name);
  // Nothing is saved that could not be read again.
  accountEntries(path, rest);
  writePrivate(path, rest);
  return `Removed ${name} from ${path}.${dropRights(name)} ${RESTART}`;
}

function list(path: string): string {
  const accounts = companiesIn(path, textOf(path))
    .map(({ token: _, name, tax, ...rest }) => ({ name, ...rest, ...tax }));
  return render({ accounts });
}

export async function account(args: string[]): Promise<void> {
  const flags = ["token-file", ...KEY_OF_FLAG.keys()].map((flag) => [flag, { type: "string" }]);
  const options: Record<string, { type: "string" }> = Object.fromEntries(flags);
  const { values, positionals } = parseFlags(args, options);
  const { action, name } = parseAction("account", positionals, ["add", "remove", "list"]);
  const path = Deno.env.get("SEVDESK_ACCOUNTS_FILE")?.trim();
  if (!path) {
    throw new UsageError("Set SEVDESK_ACCOUNTS_FILE to the file that lists the companies.");
  }
  if (action === "add") console.log(await add(path, name, values));
  else console.log(action === "remove" ? exclusively(path, () => remove(path, name)) : list(path));
}
