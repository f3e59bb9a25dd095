/** The limit on wrong passwords. It is on disk, so a restart does not lift it. */
import type { Database } from "./database.ts";

const MAX_ATTEMPTS = 5;
export const ATTEMPT_MINUTES = 15;

/** Counts an attempt before it is checked, so that many at once get no further than a few. */
function takeAttempt(db: Database, name: string, now: number): boolean {
  return db.transaction(() => {
    db.run("DELETE FROM attempts WHERE until <= ?", now);
    if (db.all("SELECT 1 FROM attempts WHERE name = ?", name).length >= MAX_ATTEMPTS) return false;
    return db.run("INSERT INTO attempts VALUES (?, ?)", name, now + ATTEMPT_MINUTES * 60_000);
  });
}

export function clearAttempts(db: Database, name: string): void {
  db.run("DELETE FROM attempts WHERE name = ?", name);
}

/** Says why a password does not count, if it does not. */
export async function attemptPassword(
  db: Database,
  name: string,
  now: number,
  accepts: () => Promise<boolean> | undefined,
): Promise<"wrong" | "locked" | undefined> {
  if (!takeAttempt(db, name, now)) return "locked";
  if (!await accepts()) return "wrong";
  clearAttempts(db, name);
}
