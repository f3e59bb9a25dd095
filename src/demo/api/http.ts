/** Between HTTP and the routes. */
import { type Answer, Refusal, type SimulatedRequest } from "./exchange.ts";

export const BASE_PATH = "/api/v1";

async function readBody(request: Request): Promise<Pick<SimulatedRequest, "body" | "file">> {
  if (request.headers.get("content-type")?.startsWith("multipart/")) {
    const file = (await request.formData()).get("file");
    return file instanceof File ? { file: { name: file.name, bytes: await file.bytes() } } : {};
  }
  // Like PHP, it takes a body that is not JSON for none.
  return { body: await request.json().catch(() => undefined) };
}

export async function readRequest(url: string, init: RequestInit): Promise<SimulatedRequest> {
  const { pathname, searchParams } = new URL(url);
  const { method = "GET", headers, body } = init;
  const start = pathname.indexOf(`${BASE_PATH}/`);
  return {
    method,
    path: start < 0 ? "/" : pathname.slice(start + BASE_PATH.length),
    query: Object.fromEntries(searchParams),
    ...body ? await readBody(new Request(url, { method, headers, body })) : {},
  };
}

export function toResponse(outcome: Answer | Refusal): Response {
  if (outcome instanceof Refusal) {
    const { status, message, code, data } = outcome;
    const exceptionUUID = crypto.randomUUID();
    const error = { message, code, errorCode: null, data, responseCode: status, exceptionUUID };
    return Response.json({ objects: null, error }, { status });
  }
  if ("bytes" in outcome) {
    return new Response(outcome.bytes, { headers: { "content-type": outcome.mime } });
  }
  const { total, objects, status } = outcome;
  return Response.json({ total, objects }, { status });
}
