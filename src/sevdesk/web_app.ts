/**
 * Where a record opens in sevDesk's web app. sevDesk does not document these addresses; they are
 * those that public clients link to. No such address is known for a bank line or a part.
 */
import { SEVDESK_HOST } from "../core/permissions.ts";
import { codeOf, KINDS } from "./kinds.ts";
import type { Document } from "./wire/document.ts";

const SALES_AREAS = { invoice: "fi", credit_note: "cn", order: "om" };

function pageUrl(page: string, id: string): string {
  return `https://${SEVDESK_HOST}/${page}/id/${encodeURIComponent(id)}`;
}

export function contactUrl(id: string): string {
  return pageUrl("crm/detail", id);
}

/** None for a type of document that we do not know. A draft opens in the editor. */
export function documentUrl({ kind, id, type, status }: Document): string | undefined {
  if (kind === "voucher") return pageUrl("ex/detail", id);
  const code = codeOf(KINDS[kind].types, type);
  const view = status === "draft" ? "edit" : "detail";
  return code && pageUrl(`${SALES_AREAS[kind]}/${view}/type/${code}`, id);
}
