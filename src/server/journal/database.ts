/** The journal's SQLite file: its format, and how it is opened. */
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { UserError } from "../../core/errors.ts";

/** What one kind of file holds. */
export interface Layout {
  name: string;
  format: number;
  schema: string;
}

const SCHEMA = `
  CREATE TABLE plans (
    id TEXT PRIMARY KEY, company TEXT NOT NULL, books TEXT NOT NULL, person TEXT NOT NULL,
    tool TEXT NOT NULL, argsHash TEXT NOT NULL, idempotencyKey TEXT, title TEXT NOT NULL,
    today TEXT NOT NULL, state TEXT NOT NULL, revision INTEGER NOT NULL,
    plannedAt INTEGER NOT NULL, formUntil INTEGER, decidedAt INTEGER, decidedBy TEXT, via TEXT,
    finishedAt INTEGER, reportedAt INTEGER, pruned INTEGER NOT NULL DEFAULT 0, body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX plans_by_call ON plans (argsHash);
  CREATE INDEX plans_by_key ON plans (idempotencyKey);
  CREATE INDEX plans_by_age ON plans (pruned, plannedAt);
  CREATE TABLE items (
    plan TEXT NOT NULL REFERENCES plans ON DELETE CASCADE, key TEXT NOT NULL,
    position INTEGER NOT NULL, status TEXT NOT NULL, outcome TEXT, message TEXT,
    body TEXT NOT NULL, PRIMARY KEY (plan, key)
  ) STRICT;
  CREATE TABLE steps (
    plan TEXT NOT NULL REFERENCES plans ON DELETE CASCADE, item TEXT NOT NULL, name TEXT NOT NULL,
    request TEXT NOT NULL, state TEXT NOT NULL, result TEXT, at INTEGER NOT NULL,
    PRIMARY KEY (plan, item, name)
  ) STRICT;
  CREATE INDEX steps_started ON steps (plan) WHERE state = 'started';
  CREATE TABLE tokens (hash TEXT PRIMARY KEY, until INTEGER NOT NULL) STRICT;
  CREATE TABLE attempts (name TEXT NOT NULL, until INTEGER NOT NULL) STRICT;`;

const JOURNAL: Layout = { name: "journal", format: 1, schema: SCHEMA };

export class Database implements Disposable {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** Refuses a file of a newer format before anything is written to it. */
  constructor(path: string, layout: Layout = JOURNAL) {
    this.#sqlite = new DatabaseSync(path);
    try {
      this.#sqlite.exec("PRAGMA busy_timeout = 5000");
      const format = this.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
      if (format > layout.format) {
        throw new UserError(
          `The ${layout.name} ${path} has format ${format}, and this version reads format ` +
            `${layout.format}. It was left untouched; update sevdesk-mcp.`,
        );
      }
      // FULL: a step must be on disk before it is sent, even if the power then fails.
      this.#sqlite.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 4000000`);
      const setUp = `${layout.schema} PRAGMA user_version = ${layout.format};`;
      if (format === 0) this.transaction(() => this.#sqlite.exec(setUp));
    } catch (error) {
      this.#sqlite.close();
      throw error;
    }
  }

  #prepare(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#sqlite.prepare(sql));
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Whether it changed a row. */
  run(sql: string, ...values: SQLInputValue[]): boolean {
    return this.#prepare(sql).run(...values).changes > 0;
  }

  /** No other process writes between what `work` reads and what it writes. */
  transaction<T>(work: () => T): T {
    if (this.#sqlite.isTransaction) return work();
    this.#sqlite.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.#sqlite.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#sqlite.isTransaction) this.#sqlite.exec("ROLLBACK");
      throw error;
    }
  }

  [Symbol.dispose](): void {
    this.#sqlite.close();
  }
}
