import { UserError } from "../core/errors.ts";

/** The command line itself is wrong; the process exits with 2. */
export class UsageError extends UserError {
  override name = "UsageError";
}

/** Reads `ACTION NAME` after a command. Only `list` takes no name. */
export function parseAction<const Action extends string>(
  command: string,
  [given, name = "", ...rest]: string[],
  actions: readonly Action[],
): { action: Action; name: string } {
  const action = actions.find((known) => known === given);
  if (action && rest.length === 0 && (action === "list") === (name === "")) return { action, name };
  const forms = actions.map((known) => known === "list" ? known : `${known} NAME`);
  throw new UsageError(`Usage: sevdesk-mcp ${command} ${forms.join(" | ")}`);
}
