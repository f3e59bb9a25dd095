import { existsSync } from "node:fs";
import { readSettings, SETTING_NAMES } from "../../config/environment.ts";
import { UserError } from "../../core/errors.ts";
import { absolutePath } from "../../core/paths.ts";
import { NETWORK_VARIABLES } from "../../core/permissions.ts";
import { writePrivate } from "../private_file.ts";
import { isPlaceholder, storedPath } from "../stored.ts";
import type { Interview } from "./answers.ts";
import type { Pending } from "./secrets.ts";

/** The settings that commands in a shell can do without, where only the client knows them. */
const OPTIONAL = /_(DIR|PASSWORD)$/;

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
  for (const [path, text] of pending) keep(path, text);
  const known = Object.fromEntries(
    Object.entries(env).filter(([name, text]) => !(OPTIONAL.test(name) && isPlaceholder(text))),
  );
  const { companies } = readSettings(known, { demo: flags.demo === true });
  for (const folder of companies.flatMap(({ inputDir, outputDir }) => [inputDir, outputDir])) {
    if (folder) createFolder(absolutePath(folder));
  }
  if (flags.demo) return;
  const ours = JSON.stringify(known, [...SETTING_NAMES, ...NETWORK_VARIABLES], 2);
  keep(storedPath(configDir), `${ours}\n`);
}
