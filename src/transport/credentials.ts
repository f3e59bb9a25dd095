/** Who is behind a request to `/mcp`. */
import { sameSecret } from "../core/password.ts";
import { OWNER, type Person } from "../core/settings.ts";
import { MCP_PATH, OAUTH_PATHS } from "../server/links.ts";
import { holderOf } from "../server/logins/grants.ts";
import type { Runtime } from "../server/runtime.ts";

function bearerOf(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/** A server with neither a secret nor logins is open; only the local demo may start that way. */
export function identify(runtime: Runtime, request: Request, origin: string): Person | undefined {
  const { settings: { httpToken }, logins } = runtime;
  if (!httpToken && !logins) return OWNER;
  const token = bearerOf(request);
  if (!token) return undefined;
  if (httpToken && sameSecret(token, httpToken)) return OWNER;
  return logins && holderOf(logins, token, origin + MCP_PATH, runtime.now());
}

/** RFC 6750: a request without a credential gets no error code. */
export function challenge({ logins }: Runtime, request: Request, origin: string): Response {
  const given = bearerOf(request) !== undefined;
  const parts = [
    'realm="sevdesk-mcp"',
    given && 'error="invalid_token"',
    logins && `resource_metadata="${origin}${OAUTH_PATHS.resource}${MCP_PATH}"`,
  ];
  const problem = given ? "The credential is wrong or has expired." : "A credential is needed.";
  return Response.json({
    error: given ? "invalid_token" : "unauthorized",
    error_description: `${problem} ${logins ? "Sign in with OAuth." : "Send the bearer secret."}`,
  }, {
    status: 401,
    headers: { "WWW-Authenticate": `Bearer ${parts.filter(Boolean).join(", ")}` },
  });
}
