import { UsageError } from "../../src/cli/arguments.ts";
import { EXIT } from "../../src/cli/exit.ts";
import { absolutePath } from "../../src/core/paths.ts";
import { UserError } from "../../src/core/errors.ts";

/** `deno task` runs in the folder of deno.json, and says where it was called. */
export function pathArgument(given: string): string {
  return absolutePath(given, Deno.env.get("INIT_CWD"));
}

/** Ends on a message in place of a stack trace, where the failure is the user's to fix. */
export async function runScript(work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(error.message);
    Deno.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}
