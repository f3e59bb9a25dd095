/** Lets a page's own person through, and has everyone else sign in. */
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { html } from "hono/html";
import { OWNER } from "../core/settings.ts";
import type { Owner } from "../files/uploads.ts";
import type { Runtime } from "../server/runtime.ts";
import { ATTEMPT_MINUTES } from "../server/store/attempts.ts";
import type { WebContext, WebEnv } from "./context.ts";
import { page, say } from "./layout.ts";
import { sessionOf, signIn } from "./session.ts";

export const LOCKED = {
  en: `Too many wrong passwords. Try again in ${ATTEMPT_MINUTES} minutes.`,
  de: `Zu viele falsche Passwörter. Versuchen Sie es in ${ATTEMPT_MINUTES} Minuten erneut.`,
};

const TEXT = {
  title: { en: "A change is waiting for you", de: "Eine Änderung wartet auf Sie" },
  lead: {
    en: "Enter your approval password to review it. This browser remembers you for a day.",
    de: "Geben Sie Ihr Freigabe-Passwort ein, um sie zu prüfen. Dieser Browser merkt sich die " +
      "Anmeldung einen Tag lang.",
  },
  password: { en: "Approval password", de: "Freigabe-Passwort" },
  submit: { en: "Show the change", de: "Änderung anzeigen" },
  hint: {
    en: "It is not your sevDesk password. Never type it into the chat.",
    de: "Das ist nicht Ihr sevDesk-Passwort. Schreiben Sie es nie in den Chat.",
  },
  wrong: { en: "That password is wrong.", de: "Das Passwort ist falsch." },
  locked: LOCKED,
};

/** For a person who has a login, and approves with it. */
const LOGIN_TEXT = {
  ...TEXT,
  lead: {
    en: "Enter the password of your login to review it. This browser remembers you for a day.",
    de: "Geben Sie das Passwort Ihres Zugangs ein, um sie zu prüfen. Dieser Browser merkt sich " +
      "die Anmeldung einen Tag lang.",
  },
  password: { en: "Password", de: "Passwort" },
};

const LINK_TEXT = {
  ...LOGIN_TEXT,
  title: { en: "This link is personal", de: "Dieser Link ist persönlich" },
  lead: {
    en: "Enter the password of your login to use it. This browser remembers you for a day.",
    de: "Geben Sie das Passwort Ihres Zugangs ein, um ihn zu nutzen. Dieser Browser merkt sich " +
      "die Anmeldung einen Tag lang.",
  },
  submit: { en: "Continue", de: "Weiter" },
};

export const FORM_BYTES = 64_000;
export const SIGN_IN_STATUS = { wrong: 403, locked: 429 } as const;

/** Posts `password` to the address at which it is shown. */
function signInPage(
  c: WebContext,
  text: typeof TEXT,
  problem?: "wrong" | "locked",
): Response | Promise<Response> {
  const title = say(c, text.title);
  const body = html`
    <form class="card" method="post">
      <h1>${title}</h1>
      <p>${say(c, text.lead)}</p>
      ${problem && html`<p class="note bad" role="alert">${say(c, text[problem])}</p>`}
      <label for="password">${say(c, text.password)}</label>
      <input id="password" name="password" type="password" autocomplete="current-password" required
        autofocus>
      <button class="primary">${say(c, text.submit)}</button>
      <p class="quiet">${say(c, text.hint)}</p>
    </form>
  `;
  return page(c, { title, body, narrow: true, status: problem && SIGN_IN_STATUS[problem] });
}

/** Shows the form, or takes its answer and leads back to the page. */
export async function askToSignIn(
  c: WebContext,
  person: string,
  text = person === OWNER.name ? TEXT : LOGIN_TEXT,
): Promise<Response> {
  const password = new URLSearchParams(await c.req.text()).get("password");
  if (password === null) return signInPage(c, text);
  const problem = await signIn(c, person, password);
  // Hono's `path` is decoded, and a download is saved under the end of its address.
  return problem ? signInPage(c, text, problem) : c.redirect(new URL(c.req.url).pathname, 303);
}

/**
 * Guards the link `:token`. Chats get shared, so a login's link needs that login. The owner may
 * have no password, and for them the link is the secret.
 */
export function guardLink(
  ownerOf: (runtime: Runtime, token: string) => Owner | undefined,
): MiddlewareHandler<WebEnv> {
  const smallForm = bodyLimit({ maxSize: FORM_BYTES, onError: (c) => signInPage(c, LINK_TEXT) });
  return async (c, next) => {
    const person = ownerOf(c.var.runtime, c.req.param("token") ?? "")?.person;
    if (!person) return c.notFound();
    if (person === OWNER.name || person === sessionOf(c)?.person.name) return await next();
    return await smallForm(c, async () => {
      c.res = await askToSignIn(c, person, LINK_TEXT);
    });
  };
}
