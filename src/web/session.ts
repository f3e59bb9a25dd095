/** Who is signed in. A session is a token in the journal, so it outlasts a restart. */
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { DAY_MS } from "../core/day.ts";
import { fingerprint } from "../core/digest.ts";
import type { Json } from "../core/json.ts";
import type { Person } from "../core/settings.ts";
import { issueToken, revokeToken, tokenHolds } from "../server/journal/tokens.ts";
import { type Login, loginOf } from "../server/people.ts";
import { attemptPassword } from "../server/store/attempts.ts";
import type { Database } from "../server/store/database.ts";
import type { WebContext } from "./context.ts";

const COOKIE = "sevdesk_session";

export interface Session {
  person: Person;
  /** Every form of a signed-in page must send it back. */
  csrf: string;
  end(): void;
}

function meaningOf({ person, credential }: Login): Json {
  return ["session", person.name, credential];
}

export function sessionOf(c: WebContext, db: Database): Session | undefined {
  const { runtime } = c.var;
  const [, token = "", name = ""] = /^(\w+):(.+)$/.exec(getCookie(c, COOKIE) ?? "") ?? [];
  const login = loginOf(runtime, name);
  if (!login || !tokenHolds(db, token, meaningOf(login), runtime.now())) return undefined;
  return {
    person: login.person,
    csrf: fingerprint(["csrf", token]),
    end() {
      deleteCookie(c, COOKIE);
      revokeToken(db, token, meaningOf(login));
    },
  };
}

/** Starts a session, or says why not. */
export async function signIn(
  c: WebContext,
  db: Database,
  name: string,
  password: string,
): Promise<"wrong" | "locked" | undefined> {
  const { runtime } = c.var;
  const login = loginOf(runtime, name);
  const problem = await attemptPassword(db, name, runtime.now(), () => login?.accepts(password));
  if (problem || !login) return problem;
  const token = issueToken(db, meaningOf(login), runtime.now() + DAY_MS);
  setCookie(c, COOKIE, `${token}:${name}`, {
    httpOnly: true,
    // `Strict` would ask again for each link that is followed from a chat.
    sameSite: "Lax",
    secure: (await runtime.origin?.())?.startsWith("https:"),
    maxAge: DAY_MS / 1000,
  });
}
