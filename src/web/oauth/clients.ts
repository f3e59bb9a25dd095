/** Clients register themselves, so anybody can, and what they leave behind is bounded. */
import type { OAuthRegisteredClientsStore } from "@modelcontextprotocol/sdk/server/auth/clients";
import { InvalidClientMetadataError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import type { OAuthClientInformationFull } from "@modelcontextprotocol/sdk/shared/auth.js";
import { randomToken } from "../../core/hash.ts";
import { LOOPBACK_HOSTS } from "../../core/permissions.ts";
import { truncate } from "../../core/text.ts";
import type { Database } from "../../server/store/database.ts";

export type Client = OAuthClientInformationFull;

export const MAX_UNUSED_CLIENTS = 1000;
const MAX_REDIRECTS = 10;

/** What a browser would open itself. Any other scheme is an app's own, such as `cursor:`. */
const BROWSER_SCHEMES = /^(http|about|blob|data|file|filesystem|ftp|javascript|view-source|wss?):$/;

function isSafeRedirect(uri: string): boolean {
  const url = URL.parse(uri);
  if (!url || uri.length > 500 || uri.includes("#") || url.username || url.password) return false;
  return !BROWSER_SCHEMES.test(url.protocol) ||
    (url.protocol === "http:" && LOOPBACK_HOSTS.includes(url.hostname));
}

/** RFC 7591 lets a server replace what it does not offer, and the answer says what holds. */
function accepted(wish: Omit<Client, "client_id">): Client {
  const { redirect_uris, client_name, client_secret } = wish;
  const count = redirect_uris.length;
  if (count === 0 || count > MAX_REDIRECTS || !redirect_uris.every(isSafeRedirect)) {
    throw new InvalidClientMetadataError(
      `redirect_uris takes 1 to ${MAX_REDIRECTS} addresses without a fragment: https, http on ` +
        "loopback, or an app's own scheme.",
    );
  }
  return {
    client_id: randomToken(),
    client_name: client_name && truncate(client_name, 80),
    redirect_uris,
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    ...wish.token_endpoint_auth_method === "client_secret_post"
      ? {
        token_endpoint_auth_method: "client_secret_post",
        client_secret,
        client_secret_expires_at: 0,
      }
      : { token_endpoint_auth_method: "none" },
  };
}

export function clientsIn(db: Database): OAuthRegisteredClientsStore {
  return {
    getClient(id) {
      const row = db.get<{ body: string }>("SELECT body FROM clients WHERE id = ?", id);
      return row && JSON.parse(row.body);
    },
    registerClient(wish) {
      const client = accepted(wish);
      db.transaction(() => {
        db.run("INSERT INTO clients VALUES (?, ?)", client.client_id, JSON.stringify(client));
        db.run(
          `DELETE FROM clients WHERE id IN (
             SELECT id FROM clients WHERE id NOT IN (SELECT client FROM grants)
             ORDER BY rowid DESC LIMIT -1 OFFSET ${MAX_UNUSED_CLIENTS})`,
        );
      });
      return client;
    },
  };
}
