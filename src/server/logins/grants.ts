/**
 * A grant is one person's consent to one client. Its code and tokens are random, and the file holds
 * only their hashes.
 */
import { DAY_MS } from "../../core/day.ts";
import { digest } from "../../core/digest.ts";
import { randomToken } from "../../core/hash.ts";
import type { Person } from "../../core/settings.ts";
import type { Database } from "../store/database.ts";
import { personOf, type UserRow } from "./users.ts";

export const LIFETIME_MS = { code: 300_000, access: 3_600_000, refresh: 30 * DAY_MS } as const;
type Kind = keyof typeof LIFETIME_MS;

const MAX_GRANTS_PER_PERSON = 100;
/** Spent ones are kept for a while, to notice one that comes back. */
const MAX_SECRETS_PER_GRANT = 100;

interface Consent {
  person: string;
  client: string;
  /** The audience: the address of `/mcp`. */
  resource: string;
  redirectUri: string;
  /** Of PKCE. */
  challenge: string;
}

export interface Grant extends Consent {
  id: string;
}

/** A grant lasts as long as its longest-lived secret. */
export function issue(db: Database, grantId: string, kind: Kind, now: number): string {
  const secret = randomToken() + randomToken();
  const until = now + LIFETIME_MS[kind];
  db.run("INSERT INTO secrets VALUES (?, ?, ?, ?, 0)", digest(secret), grantId, kind, until);
  db.run("UPDATE grants SET until = max(until, ?) WHERE id = ?", until, grantId);
  db.run(
    `DELETE FROM secrets WHERE rowid IN (SELECT rowid FROM secrets WHERE grantId = ?
       ORDER BY rowid DESC LIMIT -1 OFFSET ${MAX_SECRETS_PER_GRANT})`,
    grantId,
  );
  return secret;
}

/** Records a consent, and gives its authorization code. */
export function openGrant(db: Database, consent: Consent, now: number): string {
  const { person, client, resource, redirectUri, challenge } = consent;
  const id = randomToken();
  return db.transaction(() => {
    db.run("DELETE FROM grants WHERE until <= ?", now);
    db.run(
      `DELETE FROM grants WHERE id IN (SELECT id FROM grants WHERE person = ?
         ORDER BY until DESC LIMIT -1 OFFSET ${MAX_GRANTS_PER_PERSON - 1})`,
      person,
    );
    const values = [id, person, client, resource, redirectUri, challenge];
    db.run("INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, 0)", ...values);
    return issue(db, id, "code", now);
  });
}

/** The grant that `secret` was issued for, whether or not it still holds. */
export function grantOf(db: Database, secret: string, client: string): Grant | undefined {
  return db.get<Grant>(
    "SELECT grants.* FROM secrets JOIN grants ON id = grantId WHERE hash = ? AND client = ?",
    digest(secret),
    client,
  );
}

export function endGrant(db: Database, { id }: Grant): void {
  db.run("DELETE FROM grants WHERE id = ?", id);
}

/** Uses up a code or a refresh token. One that comes back was copied, so its grant ends. */
export function spend(
  db: Database,
  grant: Grant,
  secret: string,
  kind: Kind,
  now: number,
): boolean {
  const hash = digest(secret);
  if (db.get("SELECT 1 FROM secrets WHERE hash = ? AND used", hash)) endGrant(db, grant);
  return db.run(
    "UPDATE secrets SET used = 1 WHERE hash = ? AND kind = ? AND until > ?",
    hash,
    kind,
    now,
  );
}

/** The person for whom an access token stands at `resource`. */
export function holderOf(
  db: Database,
  token: string,
  resource: string,
  now: number,
): Person | undefined {
  const user = db.get<UserRow>(
    `SELECT users.* FROM secrets JOIN grants ON id = grantId JOIN users ON name = person
     WHERE secrets.hash = ? AND kind = 'access' AND secrets.until > ? AND resource = ?`,
    digest(token),
    now,
    resource,
  );
  return user && personOf(user);
}
