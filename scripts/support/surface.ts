/** What clients see of the server, as a real client reads it. */
import type { Tool } from "@modelcontextprotocol/client";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { readSettings } from "../../mod.ts";
import { connectInProcess } from "./in_process.ts";

export { countTokens };

/** The answer to `tools/list` under these settings. */
export async function listTools(env: Record<string, string>): Promise<Tool[]> {
  await using server = await connectInProcess(readSettings(env, { demo: true }));
  return (await server.client.listTools()).tools;
}

/** The o200k tokens of names, descriptions and input schemas: what a model must read. */
export function toolTokens(tools: readonly Tool[]): number {
  const read = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  return countTokens(JSON.stringify(read));
}
