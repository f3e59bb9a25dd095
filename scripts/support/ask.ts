import type { CallToolResult, Client } from "@modelcontextprotocol/client";

/** A tool, named without its prefix, and its arguments. */
export type Question = readonly [tool: string, args: Record<string, unknown>];

export function textOf({ content }: CallToolResult): string {
  return content.map((block) => block.type === "text" ? block.text : "").join("");
}

/** Calls a tool. A failure must never pass for an answer. */
export async function ask(client: Client, [tool, args]: Question): Promise<CallToolResult> {
  const params = { name: `sevdesk_${tool}`, arguments: args };
  const result = await client.callTool(params, { timeout: 600_000 });
  if (result.isError) throw new Error(`${tool} failed: ${textOf(result)}`);
  return result;
}
