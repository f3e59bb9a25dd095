import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runArguments } from "../../src/core/permissions.ts";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const DIST: string = join(ROOT, "dist");
export const BUNDLE: string = join(DIST, "sevdesk-mcp.js");

/** Runs the Deno that runs this script, in the project's root. Throws if it fails. */
export async function runDeno(args: string[], env: Record<string, string> = {}): Promise<void> {
  const command = new Deno.Command(Deno.execPath(), { args, env, cwd: ROOT });
  const { success } = await command.spawn().status;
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
