import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { Runtime } from "../server/runtime.ts";
import { createServer } from "../server/server.ts";

/** Serves stdin and stdout until stdin closes. */
export function runStdio(runtime: Runtime): Promise<void> {
  // stdout carries JSON-RPC only, whatever a library logs.
  console.log = console.info = console.debug = console.error;
  let origin: Promise<string | undefined> | undefined;
  runtime.origin = () =>
    origin ??= import("../web/listener.ts").then((web) => web.listenOnLoopback(runtime));
  const transport = new StdioServerTransport();
  serveStdio(() => createServer(runtime), { transport });
  const { promise, resolve } = Promise.withResolvers<void>();
  const closeServer = transport.onclose;
  transport.onclose = () => {
    closeServer?.();
    resolve();
  };
  return promise;
}
