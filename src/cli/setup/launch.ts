import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "../../core/errors.ts";
import { runArguments } from "../../core/permissions.ts";
import type { Variables } from "../stored.ts";

interface Launch {
  command: string;
  args: string[];
  env?: Variables;
}

/** How a client starts this very program. Paths are absolute: clients do not have the shell's PATH. */
export function ownLaunch(): Launch {
  if (Deno.build.standalone) return { command: Deno.execPath(), args: [] };
  const bundle = fileURLToPath(Deno.mainModule);
  if (!bundle.endsWith(".js")) {
    throw new UserError("Cannot set up a client from the sources; run `deno task install` first.");
  }
  // The installer's script, which gets new permissions with each update. On Windows that is a
  // batch file, which clients cannot start without a shell.
  const launcher = join(dirname(bundle), "sevdesk-mcp");
  if (existsSync(launcher)) return { command: launcher, args: [] };
  const env = { DENO_NO_UPDATE_CHECK: "1" };
  return { command: Deno.execPath(), args: runArguments(bundle), env };
}
