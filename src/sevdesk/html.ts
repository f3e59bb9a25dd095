/** sevDesk prints head texts, foot texts and mails as HTML. */
import { decodeHTML, escapeText } from "entities";

/** Markup that shows exactly `text`. Only the placeholders of the `earlier` markup stay such. */
export function textToHtml(text: string, earlier = ""): string {
  return escapeText(text).replace(/\r\n?|\n/g, "<br>").replace(
    /\[%(?=([^%]+%\]))/g,
    (opening, rest: string) => earlier.includes(opening + rest) ? opening : "[&#37;",
  );
}

/** The words of `html`, for a preview. The result is plain text and must be escaped again. */
export function htmlToText(html: string): string {
  const lines = html.replace(/<(br|\/p|\/div|\/li)\b[^<>]*>/gi, "\n");
  return decodeHTML(lines.replace(/<\/?[a-z][^<>]*>/gi, "")).trim();
}
