/** The record of each request that changes the books. It is written before the request is sent. */
import type { Json } from "../../core/json.ts";
import type { Database } from "../store/database.ts";

/** A step that is still `started` has had no clear answer. Unless it is done, `result` says why. */
type StepRecord =
  | { state: "started"; result?: string }
  | { state: "done"; result: Json }
  | { state: "refused"; result: string };

export class StepLog {
  readonly #db: Database;
  readonly #item: [plan: string, key: string];

  constructor(db: Database, plan: string, key: string) {
    this.#db = db;
    this.#item = [plan, key];
  }

  read(name: string): StepRecord | undefined {
    const row = this.#db.get<{ state: string; result: string | null }>(
      "SELECT state, result FROM steps WHERE plan = ? AND item = ? AND name = ?",
      ...this.#item,
      name,
    );
    return row && { state: row.state, ...JSON.parse(row.result ?? "{}") };
  }

  /** Throws if the step is there already: the primary key is the last guard against a double. */
  start(name: string, request: string, at: number): void {
    this.#db.run(
      "INSERT INTO steps (plan, item, name, request, at, state) VALUES (?, ?, ?, ?, ?, 'started')",
      ...this.#item,
      name,
      request,
      at,
    );
  }

  update(name: string, { state, result }: StepRecord): void {
    this.#db.run(
      "UPDATE steps SET state = ?, result = ? WHERE plan = ? AND item = ? AND name = ?",
      state,
      JSON.stringify({ result }),
      ...this.#item,
      name,
    );
  }

  /** Takes back the start of a request that sevDesk turned away unread. */
  forget(name: string): void {
    this.#db.run("DELETE FROM steps WHERE plan = ? AND item = ? AND name = ?", ...this.#item, name);
  }

  all(): { request: string; state: StepRecord["state"]; at: number }[] {
    const sql = "SELECT request, state, at FROM steps WHERE plan = ? AND item = ? ORDER BY rowid";
    return this.#db.all(sql, ...this.#item);
  }

  has(state: StepRecord["state"]): boolean {
    const sql = "SELECT 1 FROM steps WHERE plan = ? AND item = ? AND state = ? LIMIT 1";
    return this.#db.get(sql, ...this.#item, state) !== undefined;
  }

  /** Whether the request of step `name` has given `result` to another step in these books. */
  othersGave(name: string, result: Json): boolean {
    return this.#db.get(
      `SELECT 1 FROM steps JOIN plans ON plans.id = plan
       WHERE steps.state = 'done' AND result = ?4
         AND request = (SELECT request FROM steps WHERE plan = ?1 AND item = ?2 AND name = ?3)
         AND books = (SELECT books FROM plans WHERE id = ?1)`,
      ...this.#item,
      name,
      JSON.stringify({ result }),
    ) !== undefined;
  }
}

/** The keys of the items that have sent a request. */
export function startedItems(db: Database, plan: string): Set<string> {
  const rows = db.all<{ item: string }>("SELECT DISTINCT item FROM steps WHERE plan = ?", plan);
  return new Set(rows.map(({ item }) => item));
}

/** Whether any request of the plan took effect, or may have. */
export function hadEffect(db: Database, plan: string): boolean {
  const sql = "SELECT 1 FROM steps WHERE plan = ? AND state != 'refused' LIMIT 1";
  return db.get(sql, plan) !== undefined;
}
