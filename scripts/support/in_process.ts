import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { createServer, openRuntime, type RuntimeOptions, type Settings } from "../../mod.ts";

/** The official SDK client on a server in this process. */
export async function connectInProcess(
  settings: Settings,
  options?: RuntimeOptions,
): Promise<{ client: Client } & AsyncDisposable> {
  const runtime = await openRuntime(settings, options);
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "sevdesk-mcp-tasks", version: "1" });
  await createServer(runtime).connect(far);
  await client.connect(near);
  return {
    client,
    async [Symbol.asyncDispose]() {
      await client.close();
      await runtime.close();
    },
  };
}
