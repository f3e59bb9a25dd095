/** The SQLite file of logins. The `user` command and a running server have it open side by side. */
import { existsSync } from "node:fs";
import { UserError } from "../../core/errors.ts";
import type { Settings } from "../../core/settings.ts";
import { TOKENS_TABLE } from "../journal/layout.ts";
import type { Database, Layout } from "../store/database.ts";
import { openOwnerOnly } from "../store/open.ts";
import { noteCompanies } from "./companies.ts";

/** Deleting a user or a grant takes with it all that was issued for it. */
const LAYOUT: Layout = {
  name: "file of logins",
  format: 1,
  schema: `
    CREATE TABLE users (
      name TEXT PRIMARY KEY, hash TEXT NOT NULL, tier TEXT NOT NULL, companies TEXT
    ) STRICT;
    CREATE TABLE companies (
      name TEXT PRIMARY KEY, tokenHash TEXT NOT NULL, missing INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE clients (id TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;
    CREATE TABLE grants (
      id TEXT PRIMARY KEY, person TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
      client TEXT NOT NULL REFERENCES clients, resource TEXT NOT NULL, redirectUri TEXT NOT NULL,
      challenge TEXT NOT NULL, until INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE secrets (
      hash TEXT PRIMARY KEY, grantId TEXT NOT NULL REFERENCES grants ON DELETE CASCADE,
      kind TEXT NOT NULL, until INTEGER NOT NULL, used INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE INDEX secrets_by_grant ON secrets (grantId);
    CREATE TABLE attempts (name TEXT NOT NULL, until INTEGER NOT NULL) STRICT;`,
};

export function loginsPath(stateDir: string | undefined): string {
  if (stateDir) return `${stateDir}/logins.sqlite`;
  throw new UserError("Cannot find a state folder for the logins; set SEVDESK_STATE_DIR.");
}

export function openLogins(path: string): Database {
  try {
    return openOwnerOnly(path, LAYOUT);
  } catch (error) {
    if (error instanceof UserError || !(error instanceof Error)) throw error;
    throw new UserError(
      `Cannot open the logins in ${path} (${error.message}). Run as the user who owns that ` +
        "folder, or set SEVDESK_STATE_DIR to another.",
    );
  }
}

/** Logins are off until `user add` has made the file. A local demo stays open to try. */
export function openConfiguredLogins(
  { stateDir, demo, publicUrl, companies }: Settings,
): Database | undefined {
  if (!stateDir || (demo && !publicUrl)) return undefined;
  const path = loginsPath(stateDir);
  // A server that was started without file access has its bearer secret alone.
  const readable = Deno.permissions.querySync({ name: "read", path }).state === "granted";
  if (!readable || !existsSync(path)) return undefined;
  const db = openLogins(path);
  const losers = demo ? [] : noteCompanies(db, companies);
  if (losers.length > 0) {
    console.error(`A name now stands for another company; access ended for ${losers.join(", ")}.`);
  }
  // In memory: the browser sessions of a server that has no journal.
  db.run(`CREATE TEMP TABLE ${TOKENS_TABLE}`);
  return db;
}
