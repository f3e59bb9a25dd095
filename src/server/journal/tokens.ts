/**
 * Secrets that stand for something for a while: an open form, a signed-in browser. The journal
 * holds only a hash of each together with its meaning, so it reveals neither.
 */
import { fingerprint } from "../../core/digest.ts";
import { randomToken } from "../../core/hash.ts";
import type { Json } from "../../core/json.ts";
import type { Database } from "../store/database.ts";

export function issueToken(db: Database, meaning: Json, until: number): string {
  const token = randomToken();
  db.run("INSERT INTO tokens VALUES (?, ?)", fingerprint([token, meaning]), until);
  return token;
}

export function tokenHolds(
  db: Database,
  token: string,
  meaning: Json,
  now: number,
): boolean {
  const hash = fingerprint([token, meaning]);
  return db.get("SELECT 1 FROM tokens WHERE hash = ? AND until > ?", hash, now) !== undefined;
}

export function revokeToken(db: Database, token: string, meaning: Json): void {
  db.run("DELETE FROM tokens WHERE hash = ?", fingerprint([token, meaning]));
}

export function dropExpiredTokens(db: Database, now: number): void {
  db.run("DELETE FROM tokens WHERE until <= ?", now);
}
