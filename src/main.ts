import { UsageError } from "./cli/arguments.ts";
import { runCommand } from "./cli/commands.ts";
import { EXIT } from "./cli/exit.ts";
import { describeError } from "./core/errors.ts";

try {
  Deno.exit(await runCommand(Deno.args) ?? EXIT.ok);
} catch (error) {
  console.error(`sevdesk-mcp: ${describeError(error)}`);
  Deno.exit(error instanceof UsageError ? EXIT.usage : EXIT.failed);
}
