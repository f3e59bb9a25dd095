/** What the OAuth endpoints of `@hono/mcp` ask of us: codes and tokens, by way of grants. */
import {
  InvalidGrantError,
  InvalidTargetError,
} from "@modelcontextprotocol/sdk/server/auth/errors.js";
import type { OAuthServerProvider } from "@modelcontextprotocol/sdk/server/auth/provider";
import type { OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";
import { MCP_PATH } from "../../server/links.ts";
import { type Grant, grantOf, issue, LIFETIME_MS, spend } from "../../server/logins/grants.ts";
import type { Database } from "../../server/store/database.ts";
import { type Client, clientsIn } from "./clients.ts";

/** This server as an authorization server. */
export interface Issuer {
  db: Database;
  origin: string;
  now(): number;
}

/** Clients name the server with or without its path, or not at all. */
export function isOurs({ origin }: Issuer, resource: URL | undefined): boolean {
  return !resource || [origin, origin + MCP_PATH].includes(resource.href.replace(/\/$/, ""));
}

function refuse(): never {
  throw new InvalidGrantError("This code or token is unknown, used or expired. Sign in again.");
}

function grantFor({ db, origin }: Issuer, client: Client, secret: string): Grant {
  const grant = grantOf(db, secret, client.client_id);
  return grant?.resource === origin + MCP_PATH ? grant : refuse();
}

function exchange(
  issuer: Issuer,
  grant: Grant,
  [kind, secret]: ["code" | "refresh", string],
  resource: URL | undefined,
): Promise<OAuthTokens> {
  const { db } = issuer;
  if (!isOurs(issuer, resource)) throw new InvalidTargetError(`resource is ${grant.resource}.`);
  const now = issuer.now();
  // Refused only after the transaction, which may have ended the grant.
  const tokens = db.transaction(() =>
    spend(db, grant, secret, kind, now) && {
      access_token: issue(db, grant.id, "access", now),
      token_type: "Bearer",
      expires_in: LIFETIME_MS.access / 1000,
      refresh_token: issue(db, grant.id, "refresh", now),
    }
  );
  return Promise.resolve(tokens || refuse());
}

export function providerFor(issuer: Issuer): OAuthServerProvider {
  const tokenSide: Omit<OAuthServerProvider, "authorize" | "verifyAccessToken"> = {
    clientsStore: clientsIn(issuer.db),
    challengeForAuthorizationCode: (client, code) =>
      Promise.resolve(grantFor(issuer, client, code).challenge),
    exchangeAuthorizationCode(client, code, _verifier, redirectUri, resource) {
      const grant = grantFor(issuer, client, code);
      if (redirectUri && redirectUri !== grant.redirectUri) {
        throw new InvalidGrantError("redirect_uri is not the one that this code was sent to.");
      }
      return exchange(issuer, grant, ["code", code], resource);
    },
    exchangeRefreshToken: (client, token, _scopes, resource) =>
      exchange(issuer, grantFor(issuer, client, token), ["refresh", token], resource),
  };
  // The consent page supplies `authorize`, and the transport checks access tokens itself.
  return tokenSide as OAuthServerProvider;
}
