import { existsSync } from "node:fs";
import { readSettings } from "../../config/environment.ts";
import { UserError } from "../../core/errors.ts";
import { writePrivate } from "../private_file.ts";
import { storedPath } from "../stored.ts";
import type { Interview } from "./answers.ts";
import { FOLDERS } from "./questions.ts";
import type { Pending } from "./secrets.ts";

function createFolder(path: string): void {
  try {
    Deno.mkdirSync(path, { recursive: true });
  } catch (error) {
    const cause = error instanceof Error ? error.name : "failed";
    throw new UserError(`Cannot create the folder ${path} (${cause}); choose another.`);
  }
}

function keep(path: string, text: string): void {
  const same = existsSync(path) && Deno.readTextFileSync(path) === text;
  if (!same) writePrivate(path, text);
  else if (Deno.build.os !== "windows") Deno.chmodSync(path, 0o600);
}

/** Writes all but the client's configuration, which must not name a file before it is there. */
export function store({ env, flags }: Interview, configDir: string, pending: Pending): void {
  for (const { setting } of FOLDERS) {
    const folder = env[setting];
    if (folder) createFolder(folder);
  }
  for (const [path, text] of pending) keep(path, text);
  readSettings(env, { demo: flags.demo === true });
  if (flags.demo) return;
  const sorted = JSON.stringify(env, Object.keys(env).sort(), 2);
  keep(storedPath(configDir), `${sorted}\n`);
}
