/** Plans and their items, as the journal keeps them. */
import type { Day } from "../../core/day.ts";
import { randomToken } from "../../core/hash.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Phrase } from "../../core/text.ts";
import type { Outcome, PlanItem } from "../../tools/plan.ts";
import type { Database } from "../store/database.ts";

export type ItemStatus =
  /** Waits for a person. */
  | "pending"
  /** Unticked or declined. */
  | "skipped"
  | "not_started"
  /** Stopped between two steps. */
  | "interrupted"
  | "done"
  | "failed"
  | "unknown";

export interface ItemState {
  status: ItemStatus;
  outcome?: Outcome;
  message?: string;
}

export interface StoredItem extends ItemState {
  item: PlanItem<unknown>;
}

/** Whose plan it is. */
export interface Scope {
  person: string;
  company: string;
  /** The sevDesk account, since one company name may be given another account's token. */
  books: string;
}

/** What makes two calls the same one. */
export interface CallIdentity extends Scope {
  tool: string;
  argsHash: string;
  idempotencyKey: string | null;
}

/** What a person is shown, stored or not. */
export interface PlanContent {
  /** The company's name in sevDesk. */
  title: string;
  items: StoredItem[];
  warnings: Phrase[];
  extra?: JsonObject;
  /** Says that it may double an earlier change. */
  doubt?: Phrase;
  revision?: number;
}

interface Progress {
  /** `approved` lasts while it is applied, and beyond a crash. */
  state: "pending" | "declined" | "approved" | "finished";
  /** Counts how often its records changed before it could be applied. */
  revision: number;
  plannedAt: number;
  formUntil: number | null;
  decidedAt: number | null;
  decidedBy: string | null;
  via: string | null;
  finishedAt: number | null;
  reportedAt: number | null;
}

export interface StoredPlan extends CallIdentity, Omit<PlanContent, "revision">, Progress {
  id: string;
  today: Day;
  args: Record<string, unknown>;
}

type NewPlan = CallIdentity & PlanContent & Pick<StoredPlan, "today" | "args" | "plannedAt">;
type Body = Pick<StoredPlan, "args" | "warnings" | "extra" | "doubt">;

interface ItemRow {
  status: ItemStatus;
  outcome: string | null;
  message: string | null;
  body: string;
}

export function readPlan(db: Database, id: string): StoredPlan | undefined {
  const row = db.get<Omit<StoredPlan, keyof Body | "items"> & { body: string }>(
    "SELECT * FROM plans WHERE id = ?",
    id,
  );
  if (!row) return undefined;
  const { body, ...columns } = row;
  const items = db.all<ItemRow>("SELECT * FROM items WHERE plan = ? ORDER BY position", id);
  return {
    ...columns,
    ...JSON.parse(body) as Body,
    items: items.map(({ status, outcome, message, body }) => ({
      status,
      outcome: outcome === null ? undefined : JSON.parse(outcome),
      message: message ?? undefined,
      item: JSON.parse(body),
    })),
  };
}

/** The plan as it stands now; another call or process may have moved it on. */
export function reread(db: Database, { id }: Pick<StoredPlan, "id">): StoredPlan {
  const plan = readPlan(db, id);
  if (!plan) throw new Error("A plan in use has left the journal.");
  return plan;
}

/** The newest plan under the call's key, or without a key the newest for its arguments. */
export function latestPlan(db: Database, call: CallIdentity): StoredPlan | undefined {
  const column = call.idempotencyKey === null ? "argsHash" : "idempotencyKey";
  const found = db.get<{ id: string }>(
    `SELECT id FROM plans WHERE ${column} = ? AND person = ? AND company = ? AND books = ?
     ORDER BY rowid DESC LIMIT 1`,
    call[column],
    call.person,
    call.company,
    call.books,
  );
  return found && readPlan(db, found.id);
}

export function updateItem(db: Database, plan: string, key: string, state: ItemState): void {
  db.run(
    "UPDATE items SET status = ?, outcome = ?, message = ? WHERE plan = ? AND key = ?",
    state.status,
    state.outcome ? JSON.stringify(state.outcome) : null,
    state.message ?? null,
    plan,
    key,
  );
}

export function updatePlan(db: Database, id: string, changes: Partial<Progress>): void {
  const columns = Object.keys(changes).map((column) => `${column} = ?`).join(", ");
  db.run(`UPDATE plans SET ${columns} WHERE id = ?`, ...Object.values(changes), id);
}

/** Writes what a plan holds, in place of what it held. */
export function writeContent(db: Database, plan: Body & Pick<StoredPlan, "id" | "items">): void {
  const { id, args, warnings, extra, doubt, items } = plan;
  db.transaction(() => {
    db.run(
      "UPDATE plans SET body = ? WHERE id = ?",
      JSON.stringify({ args, warnings, extra, doubt }),
      id,
    );
    db.run("DELETE FROM items WHERE plan = ?", id);
    items.forEach(({ item, ...state }, position) => {
      db.run(
        "INSERT INTO items (plan, key, position, status, body) VALUES (?, ?, ?, 'pending', ?)",
        id,
        item.key,
        position,
        JSON.stringify(item),
      );
      updateItem(db, id, item.key, state);
    });
  });
}

export function insertPlan(db: Database, plan: NewPlan): StoredPlan {
  const id = randomToken();
  return db.transaction(() => {
    db.run(
      `INSERT INTO plans (id, company, books, person, tool, argsHash, idempotencyKey, title, today,
         plannedAt, state, revision, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'pending', 0, '')`,
      id,
      plan.company,
      plan.books,
      plan.person,
      plan.tool,
      plan.argsHash,
      plan.idempotencyKey,
      plan.title,
      plan.today,
      plan.plannedAt,
    );
    writeContent(db, { ...plan, id });
    return reread(db, { id });
  });
}
