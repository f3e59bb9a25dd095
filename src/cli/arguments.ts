import type { parseArgs, ParseArgsOptionsConfig } from "node:util";
import { messageOf, UserError } from "../core/errors.ts";
import { suggest } from "../core/text.ts";

/** The command line itself is wrong; the process exits with 2. */
export class UsageError extends UserError {
  override name = "UsageError";
}

type Parsed<Options extends ParseArgsOptionsConfig> = ReturnType<
  typeof parseArgs<{ options: Options; allowPositionals: true }>
>;

export function parseFlags<const Options extends ParseArgsOptionsConfig>(
  args: string[],
  options: Options,
): Parsed<Options> {
  // Not imported, as a start without flags can do without all of Node's modules.
  const { parseArgs } = process.getBuiltinModule("node:util");
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const message = messageOf(error);
    const unknown = /^Unknown option '([^']*)'/.exec(message)?.[1];
    const known = [...Object.keys(options), "help", "version"].map((name) => `--${name}`);
    throw new UsageError(unknown ? `Unknown flag ${unknown}. ${suggest(unknown, known)}` : message);
  }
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
