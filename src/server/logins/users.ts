/** People with a login. Each is read when it is needed, so no change waits for a restart. */
import { UserError } from "../../core/errors.ts";
import { OWNER, type Person } from "../../core/settings.ts";
import { truncate } from "../../core/text.ts";
import type { Tier } from "../../core/tiers.ts";
import { clearAttempts } from "../store/attempts.ts";
import type { Database } from "../store/database.ts";

export interface UserRow {
  name: string;
  hash: string;
  tier: Tier;
  companies: string | null;
}

/** Phones capitalize a name, and pasting adds blanks. */
export function asUserName(typed: string): string {
  return truncate(typed.trim().normalize().toLowerCase(), 65);
}

/** The name of a login, or an error that says what one looks like. */
export function userName(typed: string): string {
  const name = asUserName(typed);
  if (/^[\p{L}\p{N}][\p{L}\p{N}._@+-]{0,63}$/u.test(name) && name !== OWNER.name) return name;
  throw new UserError(
    `${JSON.stringify(name)} cannot name a user: use up to 64 letters, digits and . _ @ + -, ` +
      `and not "${OWNER.name}", which stands for the bearer secret.`,
  );
}

export function personOf({ name, tier, companies }: UserRow): Person {
  return { name, tier, companies: companies === null ? undefined : JSON.parse(companies) };
}

export function findUser(db: Database, name: string): UserRow | undefined {
  return db.get<UserRow>("SELECT * FROM users WHERE name = ?", name);
}

export function listUsers(db: Database): Person[] {
  return db.all<UserRow>("SELECT * FROM users ORDER BY name").map(personOf);
}

export function addUser(db: Database, { name, tier, companies }: Person, hash: string): void {
  const listed = companies ? JSON.stringify(companies) : null;
  if (db.run("INSERT OR IGNORE INTO users VALUES (?, ?, ?, ?)", name, hash, tier, listed)) return;
  throw new UserError(`There is already a user ${name}; remove them first, or take another name.`);
}

export function removeUser(db: Database, name: string): void {
  db.run("DELETE FROM users WHERE name = ?", name);
}

/** Ends every connection of that person, and lifts a lock after wrong passwords. */
export function setPassword(db: Database, name: string, hash: string): void {
  db.transaction(() => {
    db.run("UPDATE users SET hash = ? WHERE name = ?", hash, name);
    db.run("DELETE FROM grants WHERE person = ?", name);
    clearAttempts(db, name);
  });
}
