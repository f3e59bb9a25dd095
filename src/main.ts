import { UsageError } from "./cli/arguments.ts";
import { serve } from "./cli/serve.ts";
import { describeError } from "./core/errors.ts";

try {
  const [command, ...args] = Deno.args;
  if (command === "journal") (await import("./cli/journal.ts")).journal(args);
  else await serve(Deno.args);
  Deno.exit(0);
} catch (error) {
  console.error(`sevdesk-mcp: ${describeError(error)}`);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}
