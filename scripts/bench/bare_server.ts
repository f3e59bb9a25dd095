/** What the HTTP figures are compared with: the SDK and one trivial tool, with no checks. */
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";

const inputSchema = z.object({ text: z.string() });

const mcp = createMcpHandler(() => {
  const server = new McpServer({ name: "bare", version: "1" });
  server.registerTool(
    "echo",
    { inputSchema },
    ({ text }) => ({ content: [{ type: "text", text }] }),
  );
  return server;
});

Deno.serve({
  hostname: "127.0.0.1",
  port: 0,
  onListen: ({ port }) => console.error(`Listening on http://127.0.0.1:${port}/mcp`),
}, (request) => mcp.fetch(request));
