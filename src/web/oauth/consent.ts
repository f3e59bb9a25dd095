/** The authorization endpoint. Nothing is stored before a person has signed in and agreed. */
import { authorizeHandler } from "@hono/mcp/auth";
import type {
  AuthorizationParams,
  OAuthServerProvider,
} from "@modelcontextprotocol/sdk/server/auth/provider";
import { Hono } from "hono";
import PQueue from "p-queue";
import { fingerprint } from "../../core/digest.ts";
import { hashPassword } from "../../core/password.ts";
import type { Phrase } from "../../core/text.ts";
import { MCP_PATH } from "../../server/links.ts";
import { openGrant } from "../../server/logins/grants.ts";
import { asUserName, findUser } from "../../server/logins/users.ts";
import { loginOf, standingOf } from "../../server/people.ts";
import { attemptPassword } from "../../server/store/attempts.ts";
import type { WebContext } from "../context.ts";
import { notice } from "../layout.ts";
import type { Client } from "./clients.ts";
import { consentPage, REFUSALS } from "./consent_page.ts";
import { isOurs, type Issuer, providerFor } from "./provider.ts";

interface Asked extends AuthorizationParams {
  client: Client;
}

/** Each check of a password takes 32 MB. */
const checks = new PQueue({ concurrency: 2 });

/**
 * Has the library check the request in the page's address. It would redirect some errors, which
 * anybody could use to bounce visitors to a site of their own, so all of them are shown here.
 */
async function readAsked(c: WebContext, issuer: Issuer): Promise<Asked | Phrase> {
  let asked: Asked | undefined;
  const provider: OAuthServerProvider = {
    ...providerFor(issuer),
    authorize: (client, params) => Promise.resolve(void (asked = { client, ...params })),
  };
  const url = new URL(c.req.url);
  // The login decides what a person may do, so the scopes that clients make up mean nothing.
  url.searchParams.delete("scope");
  const answer = await new Hono().get("*", authorizeHandler(provider)).request(url);
  if (asked && !isOurs(issuer, asked.resource)) return REFUSALS.resource;
  if (asked && /^[\w-]{43}$/.test(asked.codeChallenge)) return asked;
  if (answer.status !== 400) return REFUSALS.flow;
  return (await answer.json()).error === "invalid_client" ? REFUSALS.client : REFUSALS.redirect;
}

/** An unknown name takes as long, and is locked as soon, as a known one. */
function signIn(
  { var: { runtime } }: WebContext,
  { db, now }: Issuer,
  name: string,
  password: string,
): Promise<"wrong" | "locked" | undefined> {
  const login = findUser(db, name) && loginOf(runtime, name);
  const unchanged = standingOf(runtime, name);
  // A name that is nobody's may be a password in the wrong field, so it is never written down.
  const counted = login ? name : fingerprint(name);
  return attemptPassword(
    db,
    counted,
    now(),
    () =>
      checks.add(async () =>
        login
          ? await login.accepts(password) && unchanged()
          : hashPassword(password).then(() => false)
      ),
  );
}

function sendBack(c: WebContext, { origin }: Issuer, asked: Asked, answer: object): Response {
  const url = new URL(asked.redirectUri);
  for (const [key, value] of Object.entries({ ...answer, state: asked.state, iss: origin })) {
    if (value !== undefined) url.searchParams.set(key, value);
  }
  return c.redirect(url.href, 303);
}

export async function consent(c: WebContext, issuer: Issuer): Promise<Response> {
  // Clients open this page in a window of their own, and must be able to hear back from it.
  c.header("Cross-Origin-Opener-Policy", "unsafe-none");
  const asked = await readAsked(c, issuer);
  if (!("client" in asked)) return notice(c, asked, 400);
  if (c.req.method !== "POST") return consentPage(c, asked);
  const form = new URLSearchParams(await c.req.text());
  if (form.get("action") === "deny") return sendBack(c, issuer, asked, { error: "access_denied" });
  const name = asUserName(form.get("name") ?? "");
  const problem = await signIn(c, issuer, name, form.get("password") ?? "");
  const person = findUser(issuer.db, name)?.name;
  c.var.runtime.options.log?.({ event: "sign_in", person, outcome: problem ?? "ok" });
  if (problem) return consentPage(c, asked, { name, problem });
  const code = openGrant(issuer.db, {
    person: name,
    client: asked.client.client_id,
    resource: issuer.origin + MCP_PATH,
    redirectUri: asked.redirectUri,
    challenge: asked.codeChallenge,
  }, issuer.now());
  return sendBack(c, issuer, asked, { code });
}
