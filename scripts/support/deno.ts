import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runArguments } from "../../src/core/permissions.ts";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const DIST: string = join(ROOT, "dist");
export const BUNDLE: string = join(DIST, "sevdesk-mcp.js");

/** Runs the Deno that runs this script, in the project's root. Throws if it fails. */
export async function runDeno(args: string[]): Promise<void> {
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).spawn().status;
  if (!success) throw new Error(`deno ${args[0]} failed.`);
}

/** Starts the product: the binary in `SEVDESK_MCP_BIN`, or the bundle with the same permissions. */
export function productCommand(...args: string[]): { command: string; args: string[] } {
  const binary = Deno.env.get("SEVDESK_MCP_BIN");
  if (binary) return { command: binary, args };
  return {
    command: Deno.execPath(),
    args: [...runArguments(BUNDLE), ...args],
  };
}
