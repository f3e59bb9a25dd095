/** Opens the state folder's files so that only their owner can read them. */
import { Database, type Layout } from "./database.ts";

const OWNER_ONLY = 0o600;

export function openLockFile(path: string): Deno.FsFile {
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

export function openOwnerOnly(path: string, layout: Layout): Database {
  Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true, mode: 0o700 });
  using opened = new DisposableStack();
  // Two first starts at once would both lay out the file.
  opened.use(openLockFile(path)).lockSync(true);
  createIfMissing(path);
  const ifFailing = opened.use(new DisposableStack());
  const db = ifFailing.use(new Database(path, layout));
  // A file restored from a backup may have lost its rights.
  if (Deno.build.os !== "windows") {
    for (const suffix of ["", "-wal", "-shm"]) Deno.chmodSync(path + suffix, OWNER_ONLY);
  }
  ifFailing.move();
  return db;
}
