/** Secrets come from a prompt, from stdin or from a file. A command line is visible to others. */
import { readSettingFile } from "../config/values.ts";
import { within } from "../core/sleep.ts";
import { UsageError } from "./arguments.ts";
import { hasTerminal, readStdin } from "./terminal.ts";

/** Nobody types into a pipe, so one that stays silent is given up. */
const PIPE_MS = 2000;

interface SecretSource {
  /** The flag that names a file, such as `--token-file`. */
  flag: string;
  /** That flag's value. `-` is stdin, however long it takes. */
  file: string | undefined;
  ask(): Promise<string>;
}

async function readPipe(): Promise<string> {
  if (Deno.stdin.isTerminal()) return "";
  return await within(PIPE_MS, readStdin()) ?? "";
}

export async function obtainSecret({ flag, file, ask }: SecretSource): Promise<string> {
  if (file && file !== "-") return readSettingFile(flag, file);
  const given = await (hasTerminal() ? ask() : file ? readStdin() : readPipe());
  if (given.trim()) return given;
  throw new UsageError(`No secret was given. Type it at a terminal, pipe it in, or use ${flag}.`);
}
