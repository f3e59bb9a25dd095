import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import { UserError } from "../core/errors.ts";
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
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const unknown = /^Unknown option '([^']*)'/.exec(message)?.[1];
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(unknown ? `Unknown flag ${unknown}. ${suggest(unknown, known)}` : message);
  }
}
