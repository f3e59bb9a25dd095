import { suggest, truncate } from "../core/text.ts";
import { VERSION } from "../core/version.ts";
import { UsageError } from "./arguments.ts";

/** A command gives its exit code, or nothing for 0. */
type Run = (args: string[]) => number | void | Promise<number | void>;

/** Each is loaded when it is named, so that serving loads none. */
const COMMANDS = {
  setup: async () => (await import("./setup/setup.ts")).setup,
  doctor: async () => (await import("./doctor/doctor.ts")).doctor,
  call: async () => (await import("./call/call.ts")).call,
  journal: async () => (await import("./journal.ts")).journal,
  account: async () => (await import("./account.ts")).account,
  user: async () => (await import("./user.ts")).user,
} satisfies Record<string, () => Promise<Run>>;

export type CommandName = keyof typeof COMMANDS;

function isCommand(name: string | undefined): name is CommandName {
  return name !== undefined && Object.hasOwn(COMMANDS, name);
}

/** A word after any other flag is that flag's value, even if the flag is misspelled. */
function commandAt(args: string[]): number {
  const at = args.findIndex((word) => !/^(--demo|--json|--http|--help|-h)$/.test(word));
  return args[at]?.startsWith("-") ? -1 : at;
}

export async function runCommand(given: string[]): Promise<number | void> {
  const args = given[0] === "help" ? [...given.slice(1), "--help"] : given;
  const at = commandAt(args);
  const name = args[at];
  if (name !== undefined && !isCommand(name)) {
    const known = [...Object.keys(COMMANDS), "help"];
    throw new UsageError(`Unknown command ${truncate(name, 60)}. ${suggest(name, known)}`);
  }
  if (args.includes("--help") || args.includes("-h")) {
    return console.log((await import("./help.ts")).helpFor(name));
  }
  if (args.includes("--version") || args.includes("-V")) {
    return console.log(`sevdesk-mcp ${VERSION}`);
  }
  // Compiling a schema pays only over thousands of calls. Zod reads this global as it loads.
  if (!args.includes("--http")) {
    Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
  }
  if (name) return (await COMMANDS[name]())(args.toSpliced(at, 1));
  // Loading the MCP SDK would double the start of the other commands.
  return (await import("./serve.ts")).serve(args);
}
