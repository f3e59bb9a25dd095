import { sleep } from "../core/sleep.ts";
import type { Runtime } from "../server/runtime.ts";
import { refuseForeign } from "./hosts.ts";

type Handler = (request: Request) => Response | Promise<Response>;

/** An open stream must not hold up the end of the process. */
const SHUTDOWN_MS = 2000;

/** Serves until the runtime closes. */
export function listen(
  runtime: Runtime,
  address: { hostname: string; port: number },
  handler: Handler,
): Deno.HttpServer<Deno.NetAddr> {
  const server = Deno.serve({ ...address, onListen() {} }, handler);
  runtime.resources.defer(async () => {
    const down = new AbortController();
    await Promise.race([server.shutdown(), sleep(SHUTDOWN_MS, down.signal)]);
    down.abort();
  });
  return server;
}

/** The pages. They are loaded when the first one is asked for. */
export function pagesOf(runtime: Runtime): Handler {
  let app: Promise<{ fetch: Handler }> | undefined;
  return async (request) => {
    app ??= import("./app.ts").then(({ createWebApp }) => createWebApp(runtime));
    return (await app).fetch(request);
  };
}

/** Serves the pages beside stdio and gives their origin; none where the sandbox forbids it. */
export function listenOnLoopback(runtime: Runtime): string | undefined {
  const hostname = "127.0.0.1";
  if (Deno.permissions.querySync({ name: "net", host: `${hostname}:0` }).state !== "granted") {
    return;
  }
  const pages = pagesOf(runtime);
  const server = listen(
    runtime,
    { hostname, port: 0 },
    (request) => refuseForeign(request) ?? pages(request),
  );
  return `http://${hostname}:${server.addr.port}`;
}
