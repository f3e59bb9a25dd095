/** Opens the journal. This is all of the write path that a start loads. */
import { UserError } from "../../core/errors.ts";
import type { Settings } from "../../core/settings.ts";
import { Database } from "./database.ts";

export interface Journal extends Disposable {
  db: Database;
  /** By company. They are opened now because file access is given up before serving. */
  lockFiles: ReadonlyMap<string, Deno.FsFile>;
}

const OWNER_ONLY = 0o600;

export function journalPath(stateDir: string | undefined): string {
  if (stateDir) return `${stateDir}/journal.sqlite`;
  throw new UserError("Cannot find a state folder for the journal; set SEVDESK_STATE_DIR.");
}

function openLockFile(path: string): Deno.FsFile {
  return Deno.openSync(`${path}.lock`, { create: true, write: true, mode: OWNER_ONLY });
}

/** SQLite gives its side files the rights of this one. */
function createIfMissing(path: string): void {
  try {
    Deno.writeFileSync(path, new Uint8Array(), { createNew: true, mode: OWNER_ONLY });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
}

function openDatabase(path: string): Database {
  // Not `using`: the bundler's minifier drops the disposal of a variable that is read only once.
  const setUp = openLockFile(path);
  try {
    // Two first starts at once would both lay out the file.
    setUp.lockSync(true);
    createIfMissing(path);
    return new Database(path);
  } finally {
    setUp.close();
  }
}

function openFiles({ stateDir, companies }: Settings): Journal {
  const path = journalPath(stateDir);
  Deno.mkdirSync(`${stateDir}`, { recursive: true, mode: 0o700 });
  using opened = new DisposableStack();
  const db = opened.use(openDatabase(path));
  // A journal restored from a backup may have lost its rights.
  if (Deno.build.os !== "windows") {
    for (const suffix of ["", "-wal", "-shm"]) Deno.chmodSync(path + suffix, OWNER_ONLY);
  }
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
    const db = new Database(":memory:");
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
