/** Our entry in a client's configuration. The rest of the file stays as it is, byte for byte. */
import { existsSync } from "node:fs";
import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import { lineAt, parseJsonc, withoutBom } from "../../config/jsonc.ts";
import { readSettingFile } from "../../config/values.ts";
import { UserError } from "../../core/errors.ts";
import { canonicalJson, isObject } from "../../core/json.ts";
import { withMember } from "../jsonc_edit.ts";
import { requireUtf8, requireWritable, writePrivate } from "../private_file.ts";

export interface EntryPlace {
  path: string;
  key: string;
  name: string;
}

export type Entry = Record<string, unknown>;

function readText(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const text = readSettingFile("The client's configuration", path);
  requireUtf8(path);
  return text;
}

function entryIn(text: string, { path, key, name }: EntryPlace): Entry | undefined {
  const { root } = parseJsonc(path, text);
  const nodes = [[], [key], [key, name]].map((at) => root && findNodeAtLocation(root, at));
  const odd = nodes.find((node) => node && node.type !== "object");
  if (!odd) return nodes[2] && getNodeValue(nodes[2]);
  const line = lineAt(withoutBom(text), odd.offset);
  throw new UserError(`${path} needs an object in braces in line ${line}; correct it.`);
}

export function readEntry(place: EntryPlace): Entry | undefined {
  return entryIn(readText(place.path) ?? "", place);
}

/** No backup is ever replaced. */
function freeBackupPath(path: string): string {
  for (let count = 1;; count++) {
    const backup = `${path}${count > 1 ? `.${count}` : ""}.bak`;
    if (!existsSync(backup)) return backup;
  }
}

export function writeEntry(place: EntryPlace, entry: Entry): { changed: boolean; backup?: string } {
  const { path, key, name } = place;
  const before = readText(path);
  const text = withoutBom(before ?? "");
  if (canonicalJson(entryIn(text, place)) === canonicalJson(entry)) return { changed: false };
  const edited = withMember(text, key, name, entry);
  const { value } = parseJsonc(path, edited);
  const servers = isObject(value) && value[key];
  // Of two equal keys the editor takes the first, and a client the last.
  if (!isObject(servers) || canonicalJson(servers[name]) !== canonicalJson(entry)) {
    throw new UserError(`${path} has "${key}" or "${name}" twice; keep one.`);
  }
  if (before === undefined) {
    writePrivate(path, edited);
    return { changed: true };
  }
  requireWritable(path);
  const backup = freeBackupPath(path);
  writePrivate(backup, before);
  const bom = before.slice(0, before.length - text.length);
  writePrivate(path, bom + edited, (Deno.statSync(path).mode ?? 0o600) & 0o777);
  return { changed: true, backup };
}
