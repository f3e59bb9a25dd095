/** `sevdesk-mcp user`: the people who may sign in. A running server sees each change at once. */
import { existsSync } from "node:fs";
import { accountEntries, readAccountsText } from "../config/accounts.ts";
import { readStateDir } from "../config/state_dir.ts";
import { readChoice } from "../config/values.ts";
import { UserError } from "../core/errors.ts";
import { hashPassword } from "../core/password.ts";
import { render } from "../core/render.ts";
import type { Person } from "../core/settings.ts";
import { fold, suggest } from "../core/text.ts";
import { TIERS } from "../core/tiers.ts";
import { loginsPath, openLogins } from "../server/logins/file.ts";
import {
  addUser,
  findUser,
  listUsers,
  removeUser,
  setPassword,
  userName,
} from "../server/logins/users.ts";
import type { Database } from "../server/store/database.ts";
import { parseAction, UsageError } from "./arguments.ts";
import { parseFlags } from "./flags.ts";
import { obtainSecret } from "./secret.ts";
import { askNewPassword, checkNewPassword } from "./terminal.ts";

const FLAGS = {
  accounts: { type: "string" },
  "all-accounts": { type: "boolean" },
  tier: { type: "string" },
  "password-file": { type: "string" },
} as const;
type Flags = ReturnType<typeof parseFlags<typeof FLAGS>>["values"];

/** Access to every company, those added later too, is given only when it is asked for. */
function companiesFor({ accounts, "all-accounts": all }: Flags): Person["companies"] {
  const named = accounts?.split(",").map((name) => name.trim()).filter(Boolean) ?? [];
  if (all && named.length === 0) return undefined;
  if (all || named.length === 0) {
    throw new UsageError("Say whose books: either --accounts NAME,NAME or --all-accounts.");
  }
  const path = Deno.env.get("SEVDESK_ACCOUNTS_FILE")?.trim();
  if (!path) throw new UsageError("--accounts needs SEVDESK_ACCOUNTS_FILE, to check the names.");
  const known = [...accountEntries(path, readAccountsText(path)).keys()];
  return named.map((name) => {
    const found = known.find((other) => fold(other) === fold(name));
    if (found) return found;
    throw new UserError(`${path} has no ${name}. ${suggest(name, known)}`);
  });
}

async function newHash(name: string, flags: Flags): Promise<string> {
  const password = await obtainSecret({
    flag: "--password-file",
    file: flags["password-file"],
    ask: () => askNewPassword(`Password for ${name}: `),
  });
  return hashPassword(checkNewPassword(password));
}

async function withLogins(path: string, work: (db: Database) => unknown): Promise<void> {
  const db = openLogins(path);
  try {
    await work(db);
  } finally {
    db[Symbol.dispose]();
  }
}

async function add(path: string, name: string, flags: Flags): Promise<void> {
  const tier = readChoice("--tier", flags.tier ?? "read", TIERS);
  const person = { name, tier, companies: companiesFor(flags) };
  const hash = await newHash(name, flags);
  const first = existsSync(path) ? "" : " It is the first login: restart a running server once.";
  await withLogins(path, (db) => addUser(db, person, hash));
  console.log(`Added ${name} to ${path}, up to tier ${tier}.${first}`);
}

function list(db: Database): void {
  const users = listUsers(db)
    .map(({ name, tier, companies }) => ({ name, tier, accounts: companies ?? "(all)" }));
  console.log(render({ users }));
}

async function change(db: Database, action: string, name: string, flags: Flags): Promise<void> {
  if (!findUser(db, name)) {
    const known = listUsers(db).map((person) => person.name);
    throw new UserError(`There is no user ${name}. ${suggest(name, known)}`);
  }
  if (action === "remove") removeUser(db, name);
  else setPassword(db, name, await newHash(name, flags));
  const done = action === "remove" ? "Removed" : "Changed the password of";
  console.log(`${done} ${name}. Their connections, browser sessions and links have ended.`);
}

export async function user(args: string[]): Promise<void> {
  const { values, positionals } = parseFlags(args, FLAGS);
  const { action, name } = parseAction("user", positionals, ["add", "remove", "password", "list"]);
  const path = loginsPath(readStateDir(Deno.env.toObject()));
  if (action === "add") return await add(path, userName(name), values);
  if (values.tier ?? values.accounts ?? values["all-accounts"]) {
    throw new UsageError("To change a person's tier or companies, remove them and add them again.");
  }
  if (!existsSync(path)) {
    throw new UserError(`There are no logins in ${path}; check SEVDESK_STATE_DIR, or add a user.`);
  }
  await withLogins(
    path,
    (db) => action === "list" ? list(db) : change(db, action, userName(name), values),
  );
}
