/** One JSON line per entry on stderr. Lines go out in batches, as a write costs a fifth of a call. */
import type { JsonObject } from "../core/json.ts";

const BATCH_MS = 20;

const lines: string[] = [];

export function flushLog(): void {
  if (lines.length > 0) console.error(lines.splice(0).join("\n"));
}

export function log(entry: JsonObject): void {
  if (lines.length === 0) setTimeout(flushLog, BATCH_MS);
  lines.push(JSON.stringify({ time: new Date().toISOString(), ...entry }));
}
