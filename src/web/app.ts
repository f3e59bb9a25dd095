/** All pages. The caller has checked host and origin with `foreignGuard`. */
import { Hono } from "hono";
import { createMiddleware } from "hono/factory";
import { HTTPException } from "hono/http-exception";
import { languageDetector } from "hono/language";
import { describeError, UserError } from "../core/errors.ts";
import { secretsOf } from "../core/settings.ts";
import { APPROVAL_PATH, DOWNLOAD_PATH, UPLOAD_PATH } from "../server/links.ts";
import type { Runtime } from "../server/runtime.ts";
import { approval } from "./approval/routes.ts";
import type { WebEnv } from "./context.ts";
import { download } from "./download.ts";
import { notice, STYLE_PATH } from "./layout.ts";
import { STYLE } from "./style.ts";
import { upload } from "./upload.ts";

/** A route that sets one of these itself keeps its own. */
const HEADERS = {
  "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; " +
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  // `no-referrer` would make browsers send `Origin: null` with our own forms.
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const NOT_FOUND = {
  en: "There is nothing at this address, or no longer. Ask your assistant for a new link.",
  de: "Unter dieser Adresse gibt es nichts oder nichts mehr. Bitten Sie Ihren Assistenten um " +
    "einen neuen Link.",
};
const FOREIGN_FORM = {
  en: "This form was sent from another site, so it was ignored.",
  de: "Dieses Formular kam von einer anderen Seite und wurde ignoriert.",
};

/** Cookies know no ports, so another program on this machine counts as another site. */
const sameOrigin = createMiddleware<WebEnv>(async (c, next) => {
  const origin = c.req.header("origin");
  // A proxy may pass on another Host than the browser sent.
  const foreign = origin !== undefined && origin !== c.var.runtime.settings.publicUrl &&
    URL.parse(origin)?.host !== c.req.header("host");
  return foreign ? notice(c, FOREIGN_FORM, 403) : await next();
});

export function createWebApp(runtime: Runtime): Hono<WebEnv> {
  return new Hono<WebEnv>()
    .use(async (c, next) => {
      c.set("runtime", runtime);
      await next();
      for (const [name, value] of Object.entries(HEADERS)) {
        if (!c.res.headers.has(name)) c.header(name, value);
      }
    })
    .use(languageDetector({
      supportedLanguages: ["de", "en"],
      fallbackLanguage: "en",
      lookupCookie: "sevdesk_language",
      cookieOptions: { secure: false, sameSite: "Lax" },
    }))
    .use(sameOrigin)
    .get(STYLE_PATH, (c) => c.body(STYLE, 200, { "Content-Type": "text/css; charset=utf-8" }))
    .route(DOWNLOAD_PATH, download)
    .route(UPLOAD_PATH, upload)
    .route(APPROVAL_PATH, approval)
    .notFound((c) => notice(c, NOT_FOUND, 404))
    .onError((error, c) => {
      if (error instanceof HTTPException) return error.getResponse();
      const text = describeError(error, secretsOf(runtime.settings));
      const phrase = { en: `That did not work. ${text}`, de: `Das ging nicht. ${text}` };
      return notice(c, phrase, error instanceof UserError ? 409 : 500);
    });
}
