/** What anyone's other plans have written to the same books after a plan's own requests. */
import type { LaterChange } from "../../tools/plan.ts";
import type { Database } from "../store/database.ts";
import type { ItemStatus } from "./plans.ts";

export interface LaterItem extends LaterChange {
  /** The place of its last request among all that the journal has. */
  step: number;
  status: ItemStatus;
  /** Of the record that it reports on. */
  id: string | null;
  records: string[];
}

/** By item key, the place of its last request. An item that has sent none is missing. */
export function lastSteps(db: Database, plan: string): Map<string, number> {
  const sql = "SELECT item, max(rowid) AS step FROM steps WHERE plan = ? GROUP BY item";
  const rows = db.all<{ item: string; step: number }>(sql, plan);
  return new Map(rows.map(({ item, step }) => [item, step]));
}

/** The items with a request after `step` that took effect or may have, oldest first. */
export function laterItems(db: Database, plan: string, step: number): LaterItem[] {
  return db.all<Omit<LaterItem, "records"> & { records: string }>(
    `SELECT step, tool, status, outcome ->> 'status' AS recordStatus,
       coalesce(outcome ->> 'id', items.body ->> '$.row.id') AS id,
       items.body -> 'records' AS records
     FROM (SELECT plan, item AS key, max(rowid) AS step FROM steps NOT INDEXED
           WHERE rowid > ?2 AND plan != ?1 AND state != 'refused' GROUP BY plan, item)
       JOIN items USING (plan, key) JOIN plans ON plans.id = plan
     WHERE books = (SELECT books FROM plans WHERE id = ?1) ORDER BY step`,
    plan,
    step,
  ).map((row) => ({ ...row, records: JSON.parse(row.records) }));
}
