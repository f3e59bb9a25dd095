/** File access, inside a worker. Deno follows a link out of an allowed folder, so this checks. */
import { hash } from "node:crypto";
import { basename, dirname, join, sep } from "node:path";
import { UserError } from "../../core/errors.ts";
import { statIfAny } from "../../core/stat.ts";
import { stripHidden } from "../../core/text.ts";
import { checkSize, LIMITS } from "../limits.ts";
import { type Folder, outside, segmentsOf } from "./folder.ts";

/** What operating systems and office programs leave in folders. */
const CLUTTER = /^(\.|~\$|(thumbs\.db|desktop\.ini|__MACOSX|@eaDir)$)/i;

/** The spelling in which results show a name: macOS stores `ü` as two characters. */
const shown = (name: string): string => stripHidden(name).normalize();

/** The path of the entry of `parent` that is called `name`, however its umlauts are stored. */
function entryOf(parent: string, name: string): string | undefined {
  if (statIfAny(join(parent, name))) return join(parent, name);
  if (!statIfAny(parent)?.isDirectory) return;
  const entry = [...Deno.readDirSync(parent)].find((entry) => shown(entry.name) === shown(name));
  return entry && join(parent, entry.name);
}

/** The real paths that one job has found, so that it checks each folder once. */
class Passed {
  root?: string;
  /** By the path of the parent and the name in it. */
  readonly steps = new Map<string, string | undefined>();
}

/** Follows `segments` as far as they exist. Each step is checked, so none looks outside. */
function descend(
  folder: Folder,
  segments: string[],
  passed = new Passed(),
): { path: string; missing: string[] } {
  const step = (parent: string, segment: string): string | undefined => {
    const entry = entryOf(parent, segment);
    if (!entry) return;
    const root = passed.root ??= Deno.realPathSync(folder.realPath);
    const real = Deno.realPathSync(entry);
    if (real !== root && !real.startsWith(join(root, sep))) throw outside(folder);
    return real;
  };
  let path = folder.realPath;
  for (const [index, segment] of segments.entries()) {
    const next = passed.steps.getOrInsertComputed(`${path}/${segment}`, () => step(path, segment));
    if (!next) return { path, missing: segments.slice(index) };
    path = next;
  }
  return { path, missing: [] };
}

function locate(folder: Folder, name: string, passed?: Passed): { file: string; path: string } {
  const segments = segmentsOf(folder, name);
  if (!passed?.root && !statIfAny(folder.realPath)) {
    throw new UserError(`${folder.setting} (${folder.path}) does not exist. Create or correct it.`);
  }
  const { path, missing } = descend(folder, segments, passed);
  if (missing.length === 0) return { file: shown(segments.join("/")), path };
  throw new UserError(`there is no such file in ${folder.setting} (${folder.path}).`);
}

export interface FileContent {
  /** Its name for results and later calls: relative to the folder, with forward slashes. */
  file: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export function readInside(
  folder: Folder,
  name: string,
  maxBytes: number,
  passed?: Passed,
): FileContent {
  const { file, path } = locate(folder, name, passed);
  const { isFile, size } = Deno.statSync(path);
  if (!isFile) throw new UserError("it is a folder or a device. Name a file.");
  checkSize(size, maxBytes);
  return { file, bytes: Deno.readFileSync(path) };
}

export interface Hashed extends FileContent {
  sha256: string;
}

/** Many files in one job. Those that are larger, empty or refused are left to `readInside`. */
export function readSmallInside(
  folder: Folder,
  names: readonly string[],
  maxBytes: number,
): (Hashed | undefined)[] {
  const passed = new Passed();
  return names.map((name) => {
    try {
      const { file, bytes } = readInside(folder, name, maxBytes, passed);
      // Web Crypto would copy each file first.
      return bytes.length > 0 ? { file, bytes, sha256: hash("sha256", bytes) } : undefined;
    } catch {
      return undefined;
    }
  });
}

/** The files at or below `name`, sorted. Links are listed as files and judged when read. */
export function listInside(folder: Folder, name: string): string[] {
  const start = locate(folder, name);
  if (!Deno.statSync(start.path).isDirectory) return [start.file];
  const files: string[] = [];
  let entries = 0;
  const visit = (path: string, prefix: string, depth: number): void => {
    for (const { name, isDirectory } of Deno.readDirSync(path)) {
      if (++entries > LIMITS.folderEntries || depth > LIMITS.folderDepth) {
        throw new UserError(
          `it has more than ${LIMITS.folderEntries} entries or ${LIMITS.folderDepth} levels. ` +
            "Name one of its subfolders.",
        );
      }
      if (CLUTTER.test(name)) continue;
      if (isDirectory) visit(join(path, name), `${prefix}${shown(name)}/`, depth + 1);
      else files.push(prefix + shown(name));
    }
  };
  visit(start.path, start.file && `${start.file}/`, 1);
  return files.sort();
}

export interface Target {
  /** Absolute. */
  path: string;
  exists: boolean;
}

/** Where `name` would be written. Refuses what `writeInside` would refuse, and changes nothing. */
export function targetInside(folder: Folder, name: string, overwrite: boolean): Target {
  const { path, missing } = descend(folder, segmentsOf(folder, name));
  if (missing.length > 0) return { path: join(path, ...missing), exists: false };
  if (!statIfAny(path)?.isFile) throw new UserError("it is a folder. Name a file.");
  if (overwrite) return { path, exists: true };
  throw new UserError(
    `it already exists in ${folder.setting} (${folder.path}). ` +
      "Choose another name, or ask to overwrite it.",
  );
}

export function writeInside(
  folder: Folder,
  name: string,
  bytes: Uint8Array,
  overwrite: boolean,
): Target {
  const target = targetInside(folder, name, overwrite);
  const parent = dirname(target.path);
  Deno.mkdirSync(parent, { recursive: true });
  // `createNew` follows no link, and the old file stays whole until the new one is.
  const path = target.exists
    ? join(parent, `.${basename(target.path)}.${crypto.randomUUID()}`)
    : target.path;
  try {
    Deno.writeFileSync(path, bytes, { createNew: true });
    if (target.exists) Deno.renameSync(path, target.path);
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists) && statIfAny(path)) Deno.removeSync(path);
    throw error;
  }
  return target;
}
