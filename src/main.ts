import { UsageError } from "./cli/arguments.ts";
import { serve } from "./cli/serve.ts";
import { describeError } from "./core/errors.ts";

try {
  await serve(Deno.args);
  Deno.exit(0);
} catch (error) {
  console.error(`sevdesk-mcp: ${describeError(error)}`);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}
