import { html } from "hono/html";
import { LOOPBACK_HOSTS } from "../../core/permissions.ts";
import { type Phrase, stripHidden } from "../../core/text.ts";
import type { WebContext } from "../context.ts";
import { page, say } from "../layout.ts";
import { LOCKED, SIGN_IN_STATUS } from "../sign_in.ts";
import type { Client } from "./clients.ts";

export const REFUSALS = {
  client: {
    en:
      "This app is not registered here, or no longer. Remove the connection in it and add it anew.",
    de: "Diese App ist hier nicht oder nicht mehr registriert. Entfernen Sie dort die Verbindung " +
      "und legen Sie sie neu an.",
  },
  redirect: {
    en: "The request lacks a client_id, or its redirect_uri is not registered for this app.",
    de:
      "Der Anfrage fehlt die client_id, oder ihre redirect_uri ist für diese App nicht registriert.",
  },
  flow: {
    en: "The app must ask with response_type=code and a PKCE code_challenge of method S256.",
    de: "Die App muss mit response_type=code und einer PKCE-code_challenge (S256) anfragen.",
  },
  resource: {
    en: "The app asks for access to another server (resource). Check the address that you gave it.",
    de:
      "Die App fragt nach einem anderen Server (resource). Prüfen Sie die dort eingetragene Adresse.",
  },
} satisfies Record<string, Phrase>;

const TEXT = {
  title: { en: "Connect an app to your books", de: "Eine App mit Ihrer Buchhaltung verbinden" },
  app: { en: "It calls itself", de: "Sie nennt sich" },
  back: { en: "You will be sent back to", de: "Sie werden zurückgeleitet zu" },
  local: { en: "a program on this device", de: "ein Programm auf diesem Gerät" },
  rights: {
    en: "Whoever is at that address can then read your companies' books and propose changes " +
      "within your rights. Go on only if you have just started this yourself and know the address.",
    de: "Wer hinter dieser Adresse steht, kann dann die Bücher Ihrer Firmen lesen und im Rahmen " +
      "Ihrer Rechte Änderungen vorschlagen. Fahren Sie nur fort, wenn Sie dies eben selbst " +
      "gestartet haben und die Adresse kennen.",
  },
  name: { en: "Name", de: "Name" },
  password: { en: "Password", de: "Passwort" },
  allow: { en: "Sign in and connect", de: "Anmelden und verbinden" },
  deny: { en: "Cancel", de: "Abbrechen" },
  hint: {
    en: "This is your login on this server, not your sevDesk password.",
    de: "Gemeint ist Ihr Zugang zu diesem Server, nicht Ihr sevDesk-Passwort.",
  },
  wrong: { en: "The name or the password is wrong.", de: "Name oder Passwort ist falsch." },
  locked: LOCKED,
} satisfies Record<string, Phrase>;

/** Without `form-action`, which browsers also hold against each redirect that follows the form. */
const POLICY = "default-src 'none'; style-src 'self'; base-uri 'none'; frame-ancestors 'none'";

/** The host stands alone and in ASCII, so that neither a long path nor look-alikes can hide it. */
function destination(c: WebContext, { protocol, host, hostname }: URL): string {
  if (protocol === "https:" && !LOOPBACK_HOSTS.includes(hostname)) return host;
  return `${protocol}//${host} (${say(c, TEXT.local)})`;
}

export function consentPage(
  c: WebContext,
  { client, redirectUri }: { client: Client; redirectUri: string },
  { name, problem }: { name?: string; problem?: "wrong" | "locked" } = {},
): Response | Promise<Response> {
  const title = say(c, TEXT.title);
  const url = new URL(redirectUri);
  const called = stripHidden(client.client_name ?? "");
  const body = html`
    <form class="card" method="post">
      <h1>${title}</h1>
      ${called && html`<p>${say(c, TEXT.app)} “<span class="text">${called}</span>”.</p>`}
      <p class="note">
        ${say(c, TEXT.back)} <strong class="text">${destination(c, url)}</strong><br>
        <span class="text quiet">${url.href}</span>
      </p>
      <p>${say(c, TEXT.rights)}</p>
      ${problem && html`<p class="note bad" role="alert">${say(c, TEXT[problem])}</p>`}
      <label for="name">${say(c, TEXT.name)}</label>
      <input id="name" name="name" type="text" value="${name}" autocomplete="username" autocapitalize="none" required autofocus>
      <label for="password">${say(c, TEXT.password)}</label>
      <input id="password" name="password" type="password" autocomplete="current-password" required>
      <button class="primary">${say(c, TEXT.allow)}</button>
      <button name="action" value="deny" formnovalidate>${say(c, TEXT.deny)}</button>
      <p class="quiet">${say(c, TEXT.hint)}</p>
    </form>
  `;
  c.header("Content-Security-Policy", POLICY);
  return page(c, { title, body, narrow: true, status: problem && SIGN_IN_STATUS[problem] });
}
