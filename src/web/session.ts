/** Who is signed in. A session is a token in the journal, if there is one, to outlast a restart. */
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { DAY_MS } from "../core/day.ts";
import { fingerprint } from "../core/digest.ts";
import type { Json } from "../core/json.ts";
import { OWNER, type Person } from "../core/settings.ts";
import {
  dropExpiredTokens,
  issueToken,
  revokeToken,
  tokenHolds,
} from "../server/journal/tokens.ts";
import { type Login, loginOf } from "../server/people.ts";
import type { Runtime } from "../server/runtime.ts";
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

function sessionsIn({ journal, logins }: Runtime): Database {
  const db = journal?.db ?? logins;
  if (!db) throw new Error("A server with neither a journal nor logins has no sessions.");
  return db;
}

function meaningOf({ person, credential }: Login): Json {
  return ["session", person.name, credential];
}

export function sessionOf(c: WebContext): Session | undefined {
  const { runtime } = c.var;
  const db = sessionsIn(runtime);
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
  name: string,
  password: string,
): Promise<"wrong" | "locked" | undefined> {
  const { runtime } = c.var;
  const login = loginOf(runtime, name);
  const db = sessionsIn(runtime);
  // A login has one count for all its pages, and `user password` clears that one.
  const counts = name === OWNER.name ? db : runtime.logins ?? db;
  const problem = await attemptPassword(
    counts,
    name,
    runtime.now(),
    () => login?.accepts(password),
  );
  if (problem || !login) return problem;
  dropExpiredTokens(db, runtime.now());
  const token = issueToken(db, meaningOf(login), runtime.now() + DAY_MS);
  setCookie(c, COOKIE, `${token}:${name}`, {
    httpOnly: true,
    // `Strict` would ask again for each link that is followed from a chat.
    sameSite: "Lax",
    secure: (await runtime.origin?.())?.startsWith("https:"),
    maxAge: DAY_MS / 1000,
  });
}
