import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import { messageOf } from "../core/errors.ts";
import { suggest } from "../core/text.ts";
import { UsageError } from "./arguments.ts";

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
    const message = messageOf(error);
    const unknown = /^Unknown option '([^']*)'/.exec(message)?.[1];
    const known = [...Object.keys(options), "help", "version"].map((name) => `--${name}`);
    throw new UsageError(unknown ? `Unknown flag ${unknown}. ${suggest(unknown, known)}` : message);
  }
}
