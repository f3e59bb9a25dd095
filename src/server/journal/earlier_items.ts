/** What anyone's other plans have done to the same books, the last approved first. */
import type { PlanItem } from "../../tools/plan.ts";
import type { Database } from "../store/database.ts";
import type { CallIdentity } from "./plans.ts";

export interface EarlierItem {
  planId: string;
  /** When its plan was approved. */
  at: number;
  tool: string;
  argsHash: string;
  item: Omit<PlanItem<unknown>, "data">;
}

type Asking = CallIdentity & { id?: string };

function readItems(db: Database, call: Asking, where: string, ...values: (string | number)[]) {
  return db.all<Omit<EarlierItem, "item"> & { body: string }>(
    `SELECT plans.id AS planId, decidedAt AS at, tool, argsHash, json_remove(items.body, '$.data') AS body
     FROM plans JOIN items ON items.plan = plans.id
     WHERE books = ? AND company = ? AND plans.id != ? AND ${where} ORDER BY decidedAt DESC`,
    call.books,
    call.company,
    call.id ?? "",
    ...values,
  ).map(({ body, ...plan }): EarlierItem => ({ ...plan, item: JSON.parse(body) }));
}

/**
 * The items with a request that had no clear answer. While `othersApply`, a request may just be
 * under way; otherwise it is that of a process that died before it could mark its item.
 */
export function unclearItems(db: Database, call: Asking, othersApply: boolean): EarlierItem[] {
  const started = "(items.plan, key) IN (SELECT plan, item FROM steps WHERE state = 'started')";
  return readItems(db, call, othersApply ? `${started} AND status = 'unknown'` : started);
}

/** The items that this tool has applied under an approval given after `since`. */
export function appliedItems(db: Database, call: Asking, since: number): EarlierItem[] {
  const where = "tool = ? AND decidedAt > ? AND status = 'done'";
  return readItems(db, call, where, call.tool, since).filter(({ item }) => !item.done);
}
