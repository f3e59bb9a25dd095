/** An SQLite file, as the journal and the logins use it. */
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { UserError } from "../../core/errors.ts";

/** What one kind of file holds. */
export interface Layout {
  name: string;
  format: number;
  schema: string;
}

export class Database implements Disposable {
  readonly #sqlite: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** Refuses a file of a newer format before anything is written to it. */
  constructor(path: string, layout: Layout) {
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
