/** An OAuth client taken apart into its requests, so that a test can get any of them wrong. */
import { createHash } from "node:crypto";
import { assert } from "./assert.ts";
import { PUBLIC_URL } from "./firm.ts";
import { PASSWORD } from "./page.ts";

export const CALLBACK = "https://app.example.org/callback";
const VERIFIER = "v".repeat(43);

const defined = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export function register({ web }, metadata = {}, peer = undefined) {
  const body = JSON.stringify({ redirect_uris: [CALLBACK], ...metadata });
  const headers = { "content-type": "application/json" };
  return web("/register", { method: "POST", headers, body }, peer);
}

export async function openApp(firm, metadata = {}) {
  const client = await (await register(firm, metadata)).json();
  const { client_id, client_secret } = client;
  const post = async (path, fields) => {
    const body = defined({ client_id, client_secret, ...fields });
    const response = await firm.web(path, { method: "POST", body });
    return { status: response.status, ...await response.json() };
  };
  const app = {
    client,
    url: (query = {}) =>
      `/authorize?${
        defined({
          client_id,
          response_type: "code",
          redirect_uri: CALLBACK,
          code_challenge: createHash("sha256").update(VERIFIER).digest("base64url"),
          code_challenge_method: "S256",
          state: "a&b c",
          resource: `${PUBLIC_URL}/mcp`,
          ...query,
        })
      }`,
    submit: (fields, query = {}) =>
      firm.web(app.url(query), {
        method: "POST",
        headers: { origin: PUBLIC_URL },
        body: defined({ password: PASSWORD, ...fields }),
      }),
    async code(name, query = {}) {
      const response = await app.submit({ name }, query);
      assert.equal(response.status, 303, await response.text());
      return new URL(response.headers.get("location")).searchParams.get("code");
    },
    redeem: (code, fields = {}) =>
      post("/token", {
        grant_type: "authorization_code",
        code,
        code_verifier: VERIFIER,
        redirect_uri: CALLBACK,
        ...fields,
      }),
    refresh: (refresh_token) => post("/token", { grant_type: "refresh_token", refresh_token }),
    revoke: (token) => post("/revoke", { token }),
    tokens: async (name) => app.redeem(await app.code(name)),
  };
  return app;
}

/** A client that is connected as that person. */
export async function connectAs(firm, name) {
  return firm.connect((await (await openApp(firm)).tokens(name)).access_token);
}
