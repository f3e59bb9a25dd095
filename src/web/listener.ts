import { messageOf, UserError } from "../core/errors.ts";
import { within } from "../core/sleep.ts";
import type { Runtime } from "../server/runtime.ts";
import { foreignGuard } from "./hosts.ts";

type Handler = (request: Request) => Response | Promise<Response>;

/** An open stream must not hold up the end of the process. */
const SHUTDOWN_MS = 2000;

interface Address {
  hostname: string;
  port: number;
}

function bind(
  address: Address,
  handler: Deno.ServeHandler<Deno.NetAddr>,
): Deno.HttpServer<Deno.NetAddr> {
  try {
    return Deno.serve({ ...address, onListen() {} }, handler);
  } catch (error) {
    const cause = error instanceof Deno.errors.AddrInUse
      ? "it is in use. Stop the program that has it, or choose another --port"
      : `${messageOf(error)}. Choose another --host or --port`;
    throw new UserError(`Cannot listen on port ${address.port} of ${address.hostname}: ${cause}.`);
  }
}

/** Serves until the runtime closes. */
export function listen(
  runtime: Runtime,
  address: Address,
  handler: Deno.ServeHandler<Deno.NetAddr>,
): Deno.HttpServer<Deno.NetAddr> {
  const server = bind(address, handler);
  runtime.resources.defer(async () => {
    await within(SHUTDOWN_MS, server.shutdown());
  });
  return server;
}

async function loadPages(runtime: Runtime): Promise<{ fetch: Handler }> {
  const app = (await import("./app.ts")).createWebApp(runtime);
  const { logins: db, now } = runtime;
  const origin = await runtime.origin?.();
  if (!db || !origin) return app;
  return app.route("/", (await import("./oauth/routes.ts")).oauthRoutes({ db, origin, now }));
}

/** The pages. They are loaded when the first one is asked for. */
export function pagesOf(runtime: Runtime): Handler {
  let app: Promise<{ fetch: Handler }> | undefined;
  return async (request) => {
    app ??= loadPages(runtime);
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
  const refuseForeign = foreignGuard();
  const server = listen(
    runtime,
    { hostname, port: 0 },
    (request) => refuseForeign(request) ?? pages(request),
  );
  // What opened last closes first, and no write may go on while a browser holds up the listener.
  runtime.resources.defer(async () => {
    if (runtime.journal) await (await import("../server/writes/desk.ts")).closeDesk(runtime);
  });
  return `http://${hostname}:${server.addr.port}`;
}
