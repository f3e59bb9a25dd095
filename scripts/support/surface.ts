/** What clients see of the server, as a real client reads it. */
import { Client, InMemoryTransport, type Tool } from "@modelcontextprotocol/client";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { createServer, openRuntime, readSettings } from "../../mod.ts";

export { countTokens };

/** The answer to `tools/list` under these settings. */
export async function listTools(env: Record<string, string>): Promise<Tool[]> {
  const runtime = await openRuntime(readSettings(env, { demo: true }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "surface", version: "1" });
  await createServer(runtime).connect(far);
  await client.connect(near);
  const { tools } = await client.listTools();
  await client.close();
  await runtime.close();
  return tools;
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
