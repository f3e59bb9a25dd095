/** Bounds the journal. Who changed what, the outcomes and the keys stay for good. */
import { DAY_MS } from "../../core/day.ts";
import type { Database } from "../store/database.ts";
import type { Scope } from "./plans.ts";
import { dropExpiredTokens } from "./tokens.ts";

const BULK_MS = 30 * DAY_MS;
const MAX_UNAPPROVED = 200;

const NEVER_APPROVED = `state IN ('pending', 'declined') AND pruned = 0
  AND NOT EXISTS (SELECT 1 FROM steps WHERE plan = plans.id)`;

/** Makes room for one more plan of `person`. */
export function prune(db: Database, { person, company }: Scope, now: number): void {
  dropExpiredTokens(db, now);
  db.run(`DELETE FROM plans WHERE ${NEVER_APPROVED} AND plannedAt < ?`, now - 2 * DAY_MS);
  db.run(
    `DELETE FROM plans WHERE id IN (
       SELECT id FROM plans WHERE ${NEVER_APPROVED} AND person = ? AND company = ?
       ORDER BY rowid DESC LIMIT -1 OFFSET ${MAX_UNAPPROVED - 1})`,
    person,
    company,
  );
  const old = "SELECT id FROM plans WHERE pruned = 0 AND plannedAt < ? AND state = 'finished'";
  for (const { id } of db.all<{ id: string }>(old, now - BULK_MS)) {
    db.run(
      "UPDATE items SET body = json_remove(body, '$.data', '$.details') WHERE plan = ?",
      id,
    );
    db.run("UPDATE steps SET result = NULL WHERE plan = ?", id);
    db.run("UPDATE plans SET pruned = 1, body = json_remove(body, '$.args') WHERE id = ?", id);
  }
}
