/** Opens the journal. This is all of the write path that a start loads. */
import { UserError } from "../../core/errors.ts";
import type { Settings } from "../../core/settings.ts";
import { Database } from "../store/database.ts";
import { openLockFile, openOwnerOnly } from "../store/open.ts";
import { JOURNAL } from "./layout.ts";

export interface Journal extends Disposable {
  db: Database;
  /** By company. They are opened now because file access is given up before serving. */
  lockFiles: ReadonlyMap<string, Deno.FsFile>;
}

export function journalPath(stateDir: string | undefined): string {
  if (stateDir) return `${stateDir}/journal.sqlite`;
  throw new UserError("Cannot find a state folder for the journal; set SEVDESK_STATE_DIR.");
}

function openFiles({ stateDir, companies }: Settings): Journal {
  const path = journalPath(stateDir);
  using opened = new DisposableStack();
  const db = opened.use(openOwnerOnly(path, JOURNAL));
  const lockFiles = new Map(companies.map(({ name }) => {
    const file = openLockFile(`${path}.${new TextEncoder().encode(name).toHex()}`);
    return [name, opened.use(file)];
  }));
  const kept = opened.move();
  return { db, lockFiles, [Symbol.dispose]: () => kept.dispose() };
}

export function openJournal(settings: Settings): Journal {
  if (settings.demo) {
    // The sample company is new at each start, so its journal must be too.
    const db = new Database(":memory:", JOURNAL);
    return { db, lockFiles: new Map(), [Symbol.dispose]: () => db[Symbol.dispose]() };
  }
  try {
    return openFiles(settings);
  } catch (error) {
    if (error instanceof UserError || !(error instanceof Error)) throw error;
    throw new UserError(
      `Cannot open the journal in ${settings.stateDir} (${error.message}). Writes need it: ` +
        "repair it, or set SEVDESK_STATE_DIR to a folder that you may write to.",
    );
  }
}
