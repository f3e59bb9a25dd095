/** Judges a GET that a model wrote freely, and cleans its answer. */
import { UserError } from "../core/errors.ts";
import { isObject, type Json } from "../core/json.ts";
import { truncate } from "../core/text.ts";
import { isRecordPath, pathPattern, PLAIN_READS } from "./endpoints.ts";

/** The tool to use instead of a refused path. */
const INSTEAD: readonly (readonly [RegExp, string])[] = [
  [/pdf|render$/i, "sevdesk_document_render"],
  [/send/i, "sevdesk_document_finalize or sevdesk_document_send"],
  [/cancel/i, "sevdesk_invoice_cancel"],
  [/enshrine/i, "sevdesk_document_enshrine"],
  [/reset/i, "sevdesk_document_reset"],
  [/bookAmount/i, "sevdesk_payment_book"],
  [/next.*number/i, "sevdesk_invoice_create or its like, which number documents themselves"],
  [/^\/(export|progress)/i, "sevdesk_export_create"],
  [/^\/report/i, "sevdesk_ledger_summarize"],
];

/** PHP rewrites odd characters in keys, and frameworks obey `_method`; only plain keys pass. */
const PLAIN_KEY = /^[a-z][a-z\d]*(\[[a-z\d]*\])*$/i;
const ACTION_KEY = /^(enshrine(?!d$)|useNextNumber|token$|method$)/i;
/** Embeds mirror the `get…` routes, some of which finalize or use up a number. */
const ACTION_EMBED = /pdf|render|next\w*number/i;
const SECRET_KEY = /token|secret|passw|api_?key|credential|private_?key|^pin$|^(?!content).*hash$/i;

function refuse(path: string, cause: string): never {
  const instead = INSTEAD.find(([pattern]) => pattern.test(path))?.[1];
  throw new UserError(
    `Refused GET ${truncate(path, 120)}: ${cause}. ` +
      (instead ? `Use ${instead}.` : "sevdesk_coverage_get names the tool for each operation."),
  );
}

/** Resolves encoding, dots and doubled slashes. Whatever stays odd then matches no known path. */
function resolvePath(typed: string): string {
  const decoded = typed.replace(
    /%([\da-f]{2})/gi,
    (_, hex) => String.fromCharCode(parseInt(hex, 16)),
  );
  const segments: string[] = [];
  for (const segment of decoded.split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return `/${segments.join("/")}`.replace(/^(\/https:\/my\.sevdesk\.de)?\/api\/v1(?=\/)/, "");
}

/** The path in sevDesk's own spelling, if it is known to change nothing. */
function knownPath(path: string): string | undefined {
  const pattern = pathPattern(path);
  if (/[{}]/.test(path)) return undefined;
  if (isRecordPath(pattern)) return path.replace(/^\/./, (start) => start.toUpperCase());
  return PLAIN_READS.find((known) => known.toLowerCase() === pattern.toLowerCase())
    ?.replace("{id}", /\/(\d+)\//.exec(path)?.[1] ?? "");
}

/** The path and query that will be sent, rebuilt from their parts so that nothing hides in them. */
export function judgeRawRead(
  typed: string,
  given: Readonly<Record<string, string>>,
): { path: string; query: Record<string, string> } {
  const [, location = "", search = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(typed.trim()) ?? [];
  const resolved = resolvePath(location);
  const path = knownPath(resolved) ??
    refuse(resolved, "it is not known to leave the books as they are, and some GETs change them");
  const pairs = [...new URLSearchParams(search), ...Object.entries(given)];
  for (const [key, value] of pairs) {
    if (!PLAIN_KEY.test(key) || ACTION_KEY.test(key)) {
      refuse(path, `the query key "${truncate(key, 40)}" is not a plain filter`);
    }
    if (/^embed/i.test(key) && (ACTION_EMBED.test(value) || !/^[a-z\d., ]*$/i.test(value))) {
      refuse(`${path}?embed=${value}`, "that embed could start an action");
    }
  }
  return { path, query: Object.fromEntries(pairs) };
}

/** Drops the embedded account record, secrets (an export's `link` is one) and empty fields. */
export function scrub(value: unknown): Json {
  if (Array.isArray(value)) return value.map(scrub);
  if (!isObject(value)) return value as Json;
  const kept = Object.entries(value).filter(([key, inner]) =>
    inner !== null && key !== "sevClient" && key !== "link" && !SECRET_KEY.test(key)
  );
  return Object.fromEntries(kept.map(([key, inner]) => [key, scrub(inner)]));
}
