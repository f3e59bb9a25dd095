/** sevDesk prints head texts, foot texts and mails as HTML. */
import { decodeHTML, escapeText } from "entities";

/** Markup that shows exactly `text`, line breaks included. */
export function textToHtml(text: string): string {
  return escapeText(text).replace(/\r\n?|\n/g, "<br>");
}

/** The words of `html`, for a preview. The result is plain text and must be escaped again. */
export function htmlToText(html: string): string {
  const lines = html.replace(/<(br|\/p|\/div|\/li)\b[^<>]*>/gi, "\n");
  return decodeHTML(lines.replace(/<\/?[a-z][^<>]*>/gi, "")).trim();
}
