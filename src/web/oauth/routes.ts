/** The authorization server. It is loaded only where there are logins. */
import {
  authenticateClient,
  clientRegistrationHandler,
  createOAuthMetadata,
  tokenHandler,
  wellKnownRouter,
} from "@hono/mcp/auth";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { MCP_PATH, OAUTH_PATHS } from "../../server/links.ts";
import { endGrant, grantOf } from "../../server/logins/grants.ts";
import type { WebEnv } from "../context.ts";
import type { Client } from "./clients.ts";
import { consent } from "./consent.ts";
import { type Issuer, providerFor } from "./provider.ts";

const MAX_BODY_BYTES = 16_000;
const AUTH_METHODS = ["none", "client_secret_post"];

function invalid(c: Context, error_description: string, status: 400 | 413): Response {
  return c.json({ error: "invalid_request", error_description }, status);
}

const small = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: (c) => invalid(c, `The body is larger than ${MAX_BODY_BYTES} bytes.`, 413),
});

/** The library takes a body that it cannot parse for a fault of its own. */
const wellFormed: MiddlewareHandler = async (c, next) => {
  const isJson = c.req.path === OAUTH_PATHS.register ||
    c.req.header("content-type") === "application/json";
  const body = await (isJson ? c.req.json() : c.req.parseBody()).catch(() => undefined);
  return body ? await next() : invalid(c, `The body is not ${isJson ? "JSON" : "a form"}.`, 400);
};

/** The library's own handler reads JSON only, where RFC 7009 sends a form. */
async function revoke(c: Context, { db }: Issuer, client: Client): Promise<Response> {
  const { token } = await c.req.parseBody();
  if (typeof token !== "string") return invalid(c, "Send a form with the field token.", 400);
  const grant = grantOf(db, token, client.client_id);
  if (grant) endGrant(db, grant);
  return c.json({});
}

export function oauthRoutes(issuer: Issuer): Hono<WebEnv> {
  const provider = providerFor(issuer);
  const { clientsStore } = provider;
  const metadata = wellKnownRouter({
    oauthMetadata: {
      ...createOAuthMetadata({ issuerUrl: issuer.origin, provider }),
      token_endpoint_auth_methods_supported: AUTH_METHODS,
      revocation_endpoint: issuer.origin + OAUTH_PATHS.revoke,
      revocation_endpoint_auth_methods_supported: AUTH_METHODS,
      authorization_response_iss_parameter_supported: true,
    },
    resourceServerUrl: new URL(MCP_PATH, issuer.origin),
    resourceName: "sevdesk-mcp",
  });
  const client = authenticateClient({ clientsStore });
  return new Hono<WebEnv>()
    .route("/", metadata)
    // Some clients look only here.
    .get(OAUTH_PATHS.resource, () => metadata.request(OAUTH_PATHS.resource + MCP_PATH))
    .on(["GET", "POST"], OAUTH_PATHS.authorize, small, (c) => consent(c, issuer))
    .post(OAUTH_PATHS.register, small, wellFormed, clientRegistrationHandler({ clientsStore }))
    .post(OAUTH_PATHS.token, small, wellFormed, client, tokenHandler(provider))
    .post(OAUTH_PATHS.revoke, small, wellFormed, client, (c) => revoke(c, issuer, c.get("client")));
}
