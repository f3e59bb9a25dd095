/** Turns an HTTP response into sevDesk's payload or a `SevdeskError`. */
import * as z from "zod";
import { isObject } from "../core/json.ts";
import { truncate } from "../core/text.ts";
import { SevdeskError } from "./errors.ts";
import type { ApiAnswer } from "./request.ts";
import { ownTurn } from "./turns.ts";
import * as wire from "./wire/values.ts";

/** Its rows take a millisecond or more to parse. */
const LONG_BYTES = 50_000;

/** The way out of the refusals whose code is known. */
const NEXT_STEPS: Readonly<Record<number, string>> = {
  159: "Only drafts, open bank lines and records that nothing refers to can be deleted.",
  170: "A credit note refers to this invoice; deal with that one first.",
  251: "Finalize the invoice first.",
  322: "The record is locked; correct it with a cancellation or a credit note.",
  390: "Reset its payments first.",
  423: "Delete the draft instead.",
  830: "Add the missing data in sevDesk.",
  832: "Finalize the e-invoice first.",
  90400: "Reset the voucher to a draft first.",
};

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs(response: Response): number | undefined {
  const header = response.headers.get("retry-after")?.trim() ?? "";
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function explain(status: number, body: unknown): { text: string; code?: number } {
  if (status === 401) {
    return {
      text: "it does not accept the API token (HTTP 401). Copy the token from sevDesk again " +
        "and put it in SEVDESK_API_TOKEN, or in the file that holds it.",
    };
  }
  if (status === 429) return { text: "too many requests (HTTP 429). Try again in a minute." };
  if (status >= 300 && status < 400) {
    return { text: `it redirected (HTTP ${status}), and the token is never sent on.` };
  }
  if (!isObject(body)) {
    return { text: `its answer (HTTP ${status}) is not the API's JSON. Try again later.` };
  }
  const error = isObject(body.error) ? body.error : { message: body.error ?? body.message };
  const code = Number(error.code) || undefined;
  const data = isObject(error.data) ? ` ${JSON.stringify(error.data)}` : "";
  const said = truncate(`${error.message ?? "no reason given"}${data}`.replace(/\s+/g, " "), 400);
  const next = NEXT_STEPS[code ?? 0] ?? (status >= 500 ? "Try again later." : "");
  return {
    text: `"${said}" (HTTP ${status}${code ? `, code ${code}` : ""}). ${next}`.trim(),
    code,
  };
}

export interface Received {
  status: number;
  ok: boolean;
  retryAfterMs?: number;
  content: Blob | ArrayBuffer;
}

/** The part that takes up a request's place. */
export async function receive(response: Response): Promise<Received> {
  const { status, ok } = response;
  const type = response.headers.get("content-type") ?? "";
  const isFile = ok && /^(image\/|application\/(pdf|zip|octet-stream))/.test(type);
  const content = await (isFile ? response.blob() : response.arrayBuffer());
  return { status, ok, retryAfterMs: retryAfterMs(response), content };
}

export async function parseAnswer(
  { status, ok, retryAfterMs, content }: Received,
  action: string,
): Promise<ApiAnswer> {
  if (content instanceof Blob) return { objects: content, total: null };
  if (content.byteLength > LONG_BYTES) await ownTurn();
  const body = parseJson(new TextDecoder().decode(content));
  // Freed at once, its memory serves the next answer. Fresh memory is slow enough to show.
  content.transfer(0);
  // A refusal can arrive as HTTP 200, so `error` is looked for in every body.
  const refused = isObject(body) && Boolean(body.error);
  if (ok && isObject(body) && !refused && "objects" in body) {
    const total = Number(body.total ?? NaN);
    return { objects: body.objects, total: Number.isInteger(total) ? total : null };
  }
  const { text, code } = explain(status, body);
  throw new SevdeskError(`sevDesk failed ${action}: ${text}`, {
    status,
    code,
    // sevDesk's own timeouts surface as "cURL error 28", under any status.
    uncertain: status >= 500 || status === 408 || (ok && !refused) || text.includes("cURL error"),
    retryAfterMs,
  });
}

/** The id of the record that a write made. Factories put the record under its `key`, or do not. */
export function createdId({ objects }: ApiAnswer, key = ""): string {
  const record = isObject(objects) && !objects.id ? objects[key] : objects;
  return wire.parseWire(z.object({ id: wire.id }), record, "a write").id;
}
