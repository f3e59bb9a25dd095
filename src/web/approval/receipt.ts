/** The receipt beside its row. It is read again for each view, and shown only as it was planned. */
import { html } from "hono/html";
import { fileTypeOf, VIEWABLE_IMAGES } from "../../core/file_type.ts";
import { stripHidden } from "../../core/text.ts";
import { companyFor, createCall } from "../../server/company.ts";
import type { StoredItem, StoredPlan } from "../../server/journal/plans.ts";
import { APPROVAL_PATH } from "../../server/links.ts";
import { fetchStoredFile } from "../../sevdesk/files.ts";
import type { WebContext } from "../context.ts";
import { type Html, say } from "../layout.ts";
import type { Session } from "../session.ts";

export const RECEIPT = { en: "Receipt", de: "Beleg" };
const IN_SEVDESK = { en: "File in sevDesk", de: "Datei in sevDesk" };

export interface ReceiptView {
  /** For its cell: opens the file in a new tab. */
  link: Html;
  /** For the row's details. It loads when they are opened. */
  frame: Html;
}

export function receiptView(
  c: WebContext,
  plan: StoredPlan,
  { item: { receipt } }: StoredItem,
  position: number,
): ReceiptView | undefined {
  if (!receipt) return undefined;
  const url = `${APPROVAL_PATH}/${plan.id}/receipt/${position}`;
  const name = "file" in receipt
    ? stripHidden(receipt.file.replace(/^.*[/:]/, ""))
    : say(c, IN_SEVDESK);
  const image = /\.(jpe?g|png|gif|webp)$/i.test(name) &&
    html`<img src="${url}" alt="${name}" loading="lazy">`;
  return {
    link: html`<a href="${url}" target="_blank" title="${name}">${image || name}</a>`,
    frame: image ||
      html`<iframe src="${url}#navpanes=0&view=FitH" title="${name}" loading="lazy"></iframe>`,
  };
}

export async function serveReceipt(
  c: WebContext,
  plan: StoredPlan,
  { person }: Session,
): Promise<Response> {
  const { runtime } = c.var;
  const receipt = plan.items[Number(c.req.param("position"))]?.item.receipt;
  if (!receipt) return c.notFound();
  const company = await companyFor(runtime, { ...person, companies: [plan.company] });
  const { files, api } = createCall(runtime, company, {
    person,
    signal: c.req.raw.signal,
    live: true,
    attached: [],
  });
  const bytes = "file" in receipt
    ? (await files.read(receipt.file, receipt.sha256)).bytes
    : await (await fetchStoredFile(api, receipt.fileId, "receipt")).bytes();
  const { type } = fileTypeOf(bytes);
  // Outsiders write receipts, and as XML one would be a page of this origin.
  const viewable = type === "application/pdf" || VIEWABLE_IMAGES.includes(type);
  return c.body(bytes, 200, {
    "Content-Type": viewable ? type : "text/plain; charset=utf-8",
    "Content-Disposition": viewable || type === "application/xml" ? "inline" : "attachment",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'self'",
  });
}
