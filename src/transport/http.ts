/** Stateless Streamable HTTP at `/mcp` and the pages beside it, behind checks of host, origin and credential. */
import { createMcpHandler } from "@modelcontextprotocol/server";
import { UserError } from "../core/errors.ts";
import { sameSecret } from "../core/password.ts";
import { LOOPBACK_HOSTS, WILDCARD_HOSTS } from "../core/permissions.ts";
import type { Runtime } from "../server/runtime.ts";
import { createServer } from "../server/server.ts";
import { refuseForeign } from "../web/hosts.ts";
import { listen, pagesOf } from "../web/listener.ts";

const MAX_BODY_BYTES = 4 * 1024 * 1024;

function hasSecret(request: Request, secret: string): boolean {
  const given = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
  return sameSecret(given, secret);
}

/** `origin` is where browsers reach this handler; links to its pages start with it. */
export function createHttpHandler(
  runtime: Runtime,
  origin = "http://127.0.0.1",
): (request: Request) => Promise<Response> {
  runtime.origin = () => Promise.resolve(origin);
  const pages = pagesOf(runtime);
  const mcp = createMcpHandler(() => createServer(runtime), { maxRequestBodySize: MAX_BODY_BYTES });
  const { httpToken } = runtime.settings;
  return async (request) => {
    const refusal = refuseForeign(request);
    if (refusal) return refusal;
    if (new URL(request.url).pathname !== "/mcp") return await pages(request);
    if (httpToken && !hasSecret(request, httpToken)) {
      const headers = { "WWW-Authenticate": "Bearer" };
      return new Response("Send the bearer secret.", { status: 401, headers });
    }
    return await mcp.fetch(request);
  };
}

export function runHttp(runtime: Runtime, host: string, port: number): Promise<void> {
  const { httpToken, demo } = runtime.settings;
  const loopback = LOOPBACK_HOSTS.includes(host);
  if (!loopback && !WILDCARD_HOSTS.includes(host)) {
    throw new UserError(`--host takes ${[...LOOPBACK_HOSTS, ...WILDCARD_HOSTS].join(", ")}.`);
  }
  if (!httpToken && !(demo && loopback)) {
    throw new UserError("--http needs a credential: set SEVDESK_HTTP_TOKEN to a long secret.");
  }
  const hostname = host.replace(/[[\]]/g, "");
  const { addr, finished } = listen(runtime, { hostname, port }, (request) => handler(request));
  const reachable = loopback ? host : host === "[::]" ? "[::1]" : "127.0.0.1";
  const handler = createHttpHandler(runtime, `http://${reachable}:${addr.port}`);
  console.error(`Listening on http://${host}:${addr.port}/mcp`);
  return finished;
}
