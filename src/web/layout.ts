/** What every page has around it. Values enter markup only through `html`, which escapes them. */
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Phrase, stripHidden } from "../core/text.ts";
import type { WebContext } from "./context.ts";

export type Html = ReturnType<typeof html>;

export const STYLE_PATH = "/style.css";

interface Page {
  title: string;
  body: Html;
  status?: ContentfulStatusCode;
  /** For a single form or sentence. */
  narrow?: boolean;
  /** Loads itself again after this many seconds. */
  refresh?: number;
  /** Stands beside the choice of language. */
  menu?: Html;
}

/** A phrase in the reader's language. */
export function say(c: WebContext, phrase: Phrase): string {
  return stripHidden(phrase[c.var.language]);
}

export function page(c: WebContext, content: Page): Response | Promise<Response> {
  const { title, body, status = 200, narrow, refresh, menu } = content;
  const [other, otherName] = c.var.language === "de"
    ? ["en", "English"] as const
    : ["de", "Deutsch"] as const;
  const query = new URL(c.req.url).searchParams;
  query.set("lang", other);
  return c.html(
    html`
      <!DOCTYPE html>
      <html lang="${c.var.language}">
        <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                ${refresh && html`<meta http-equiv="refresh" content="${refresh}">`}
                <title>${title} · sevdesk-mcp</title>
                <link rel="stylesheet" href="${STYLE_PATH}">
              </head>
        <body>
          <header class="top">
            <span class="brand">sevdesk-mcp</span>
            <nav><a href="?${query}" lang="${other}">${otherName}</a>${menu}</nav>
          </header>
          <main class="${narrow ? "narrow" : "wide"}">${body}</main>
        </body>
      </html>
    `,
    status,
  );
}

/** A page that says one thing. */
export function notice(
  c: WebContext,
  phrase: Phrase,
  status: ContentfulStatusCode,
): Response | Promise<Response> {
  const title = say(c, { en: "Notice", de: "Hinweis" });
  const body = html`
    <section class="card">
      <h1>${title}</h1>
      <p>${say(c, phrase)}</p>
    </section>
  `;
  return page(c, { title, body, status, narrow: true });
}
