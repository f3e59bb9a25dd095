import { html } from "hono/html";
import { OWNER } from "../core/settings.ts";
import { ATTEMPT_MINUTES } from "../server/store/attempts.ts";
import type { WebContext } from "./context.ts";
import { page, say } from "./layout.ts";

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

export const SIGN_IN_STATUS = { wrong: 403, locked: 429 } as const;

/** Posts `password` to the address at which it is shown. */
export function signInPage(
  c: WebContext,
  person: string,
  problem?: "wrong" | "locked",
): Response | Promise<Response> {
  const { lead, password } = person === OWNER.name ? TEXT : LOGIN_TEXT;
  const title = say(c, TEXT.title);
  const body = html`
    <form class="card" method="post">
      <h1>${title}</h1>
      <p>${say(c, lead)}</p>
      ${problem && html`<p class="note bad" role="alert">${say(c, TEXT[problem])}</p>`}
      <label for="password">${say(c, password)}</label>
      <input id="password" name="password" type="password" autocomplete="current-password" required
        autofocus>
      <button class="primary">${say(c, TEXT.submit)}</button>
      <p class="quiet">${say(c, TEXT.hint)}</p>
    </form>
  `;
  return page(c, { title, body, narrow: true, status: problem && SIGN_IN_STATUS[problem] });
}
