/** Stateless Streamable HTTP at `/mcp` and the pages beside it, behind checks of host, origin and credential. */
import { createMcpHandler, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { UserError } from "../core/errors.ts";
import { LOOPBACK_HOSTS, WILDCARD_HOSTS } from "../core/permissions.ts";
import type { Person } from "../core/settings.ts";
import { MCP_PATH } from "../server/links.ts";
import type { Runtime } from "../server/runtime.ts";
import { createServer } from "../server/server.ts";
import { foreignGuard, rpcRefusal } from "../web/hosts.ts";
import { listen, pagesOf } from "../web/listener.ts";
import { challenge, identify } from "./credentials.ts";
import { Limits } from "./limits.ts";

const MAX_BODY_BYTES = 4 * 1024 * 1024;
const MIN_SECRET_LENGTH = 16;
const HEALTH_PATH = "/health";

/** `peer` is the address that the request came from, by which anonymous requests are limited. */
type HttpHandler = (request: Request, peer?: string) => Promise<Response>;

function mcpOf(runtime: Runtime): (request: Request, person: Person) => Promise<Response> {
  const mcp = createMcpHandler(({ authInfo }) => {
    if (!authInfo?.extra) throw new Error("A request reached the server without a person.");
    return createServer(runtime, authInfo.extra.person as Person);
  }, { maxRequestBodySize: MAX_BODY_BYTES });
  return async (request, person) => {
    const authInfo = { token: "", clientId: "", scopes: [], extra: { person } };
    // The SDK copies and streams a body to bound it, which one of a stated length can be spared.
    const length = Number(request.headers.get("content-length") ?? NaN);
    const isBounded = length > 0 && length <= MAX_BODY_BYTES &&
      !request.headers.has("transfer-encoding");
    if (!isBounded) return mcp.fetch(request, { authInfo });
    const parsedBody = await request.json().catch(() => undefined);
    return parsedBody === undefined
      ? rpcRefusal(400, ProtocolErrorCode.ParseError, "Parse error: the body is not valid JSON.")
      : mcp.fetch(request, { authInfo, parsedBody });
  };
}

/** Links start with the public URL or else with `local`, which is where browsers reach it. */
export function createHttpHandler(runtime: Runtime, local = "http://127.0.0.1"): HttpHandler {
  checkCredential(runtime, LOOPBACK_HOSTS.includes(new URL(local).hostname));
  const { publicUrl } = runtime.settings;
  const origin = publicUrl ?? local;
  runtime.origin = () => Promise.resolve(origin);
  const refuseForeign = foreignGuard(publicUrl);
  const limits = new Limits(runtime);
  const [mcp, pages] = [mcpOf(runtime), pagesOf(runtime)];
  return async (request, peer = "127.0.0.1") => {
    const path = new URL(request.url).pathname;
    // Monitors ask by any name, and learn nothing.
    if (path === HEALTH_PATH) return Response.json({ status: "ok" });
    const refusal = refuseForeign(request);
    if (refusal) return refusal;
    const isMcp = path === MCP_PATH || path === `${MCP_PATH}/`;
    const person = isMcp && identify(runtime, request, origin);
    if (person) return limits.refusePerson(person) ?? await mcp(request, person);
    return limits.refuseAnonymous(request, path, peer) ??
      (isMcp ? challenge(runtime, request, origin) : await pages(request));
  };
}

function checkCredential({ settings, logins }: Runtime, loopback: boolean): void {
  const { httpToken, demo, publicUrl, companies } = settings;
  const fix = "set SEVDESK_HTTP_TOKEN to a long secret, as from `openssl rand -hex 32`";
  if (!httpToken) {
    if (logins || (demo && loopback && !publicUrl)) return;
    throw new UserError(`--http needs a credential: ${fix}, or run \`sevdesk-mcp user add\`.`);
  }
  if (httpToken.length < MIN_SECRET_LENGTH) {
    throw new UserError(`The bearer secret has under ${MIN_SECRET_LENGTH} characters; ${fix}.`);
  }
  if (!demo && companies.some(({ token }) => token === httpToken)) {
    throw new UserError(`The bearer secret is a sevDesk token, which no client may get; ${fix}.`);
  }
}

export function runHttp(runtime: Runtime, host: string, port: number): Promise<void> {
  const loopback = LOOPBACK_HOSTS.includes(host);
  if (!loopback && !WILDCARD_HOSTS.includes(host)) {
    throw new UserError(`--host takes ${[...LOOPBACK_HOSTS, ...WILDCARD_HOSTS].join(", ")}.`);
  }
  checkCredential(runtime, loopback);
  const hostname = host.replace(/[[\]]/g, "");
  const { addr, finished } = listen(
    runtime,
    { hostname, port },
    (request, { remoteAddr }) => handler(request, remoteAddr.hostname),
  );
  const reachable = loopback ? host : host === "[::]" ? "[::1]" : "127.0.0.1";
  const handler = createHttpHandler(runtime, `http://${reachable}:${addr.port}`);
  const { publicUrl } = runtime.settings;
  const outside = publicUrl ? ` for ${publicUrl}${MCP_PATH}` : "";
  console.error(`Listening on http://${host}:${addr.port}${MCP_PATH}${outside}`);
  return finished;
}
