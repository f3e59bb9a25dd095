import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../core/errors.ts";
import { statIfAny } from "../core/stat.ts";

/** Read as text and written back, a file in another encoding would lose its umlauts. */
export function requireUtf8(path: string): void {
  if (isUtf8(Deno.readFileSync(path))) return;
  throw new UserError(`${path} is not in UTF-8; save it in that encoding.`);
}

/** Renaming a draft over a file heeds only the folder's rights, so the file's are checked here. */
export function requireWritable(path: string): void {
  try {
    Deno.openSync(path, { write: true }).close();
    // Root has access whatever the mode says.
    if ((Deno.statSync(path).mode ?? 0o200) & 0o222) return;
  } catch { /* Refused below. */ }
  throw new UserError(`${path} is read-only; make it writable, or edit it where it is managed.`);
}

/**
 * Keeps two commands from each saving the file without the other's change. The lock is on the
 * folder, as the file gets replaced. Where a folder takes none, as on Windows, `edit` runs without.
 */
export function exclusively<T>(path: string, edit: () => T): T {
  let folder: Deno.FsFile | undefined;
  try {
    folder = Deno.openSync(dirname(targetOf(path)));
    folder.lockSync(true);
  } catch { /* Writing reports what is wrong with the path. */ }
  try {
    return edit();
  } finally {
    folder?.close();
  }
}

function targetOf(path: string): string {
  if (existsSync(path)) return Deno.realPathSync(path);
  if (!statIfAny(path)) return path;
  throw new UserError(`${path} links to a file that is missing; restore it, or remove the link.`);
}

/** Without this, a power cut just after the renaming can leave an empty file. */
function flush(path: string): void {
  const file = Deno.openSync(path, { write: true });
  try {
    file.syncSync();
  } finally {
    file.close();
  }
}

/** Under sudo, the file must stay its owner's. */
function copyOwner(from: string, to: string): void {
  const { uid, gid } = Deno.statSync(from);
  Deno.chownSync(to, uid, null);
  try {
    Deno.chownSync(to, null, gid);
  } catch { /* Only its members may give a file to a group. */ }
}

/**
 * Replaces a file in one step, so that a crash leaves the old one or the new one. It is for its
 * owner alone unless `mode` says otherwise. A link, as into a dotfiles folder, stays a link.
 */
export function writePrivate(path: string, text: string, mode = 0o600): void {
  try {
    const target = targetOf(path);
    Deno.mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    const draft = `${target}.${crypto.randomUUID()}.tmp`;
    try {
      Deno.writeTextFileSync(draft, text, { createNew: true, mode });
      flush(draft);
      if (existsSync(target) && Deno.build.os !== "windows") copyOwner(target, draft);
      Deno.renameSync(draft, target);
    } finally {
      if (existsSync(draft)) Deno.removeSync(draft);
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = error instanceof Error ? error.name : "failed";
    throw new UserError(`Cannot write ${path} (${cause}); check the folder and its rights.`);
  }
}
