/** The check's only way to sevDesk. It holds even if the client above it were given another tier. */
import type { Fetch } from "../../src/sevdesk/client.ts";
import { tierOf } from "../../src/sevdesk/endpoints.ts";

/** What the answers showed apart from their content. */
export interface Traffic {
  slowestMs: number;
  /** For each HTTP 429, whether it said how long to wait. */
  rateLimits: boolean[];
  deprecated: boolean;
}

/** Some GETs change the books, so the final address is judged too. */
function isRead(baseUrl: string, url: string, { method }: RequestInit): boolean {
  const { origin, pathname, searchParams } = new URL(url);
  const address = origin + pathname;
  const query = Object.fromEntries(
    searchParams.entries().map((
      [key, value],
    ) => [key, value === "true" || (value !== "false" && value)]),
  );
  return method === "GET" && address.startsWith(`${baseUrl}/`) &&
    tierOf({ method, path: address.slice(baseUrl.length), query }) === "read";
}

export function readOnly(baseUrl: string, send: Fetch): { fetch: Fetch; traffic: Traffic } {
  const traffic: Traffic = { slowestMs: 0, rateLimits: [], deprecated: false };
  const fetch: Fetch = async (url, init) => {
    if (!isRead(baseUrl, url, init)) throw new Error("the live check sends only reads");
    const start = performance.now();
    const response = await send(url, init);
    traffic.slowestMs = Math.max(traffic.slowestMs, performance.now() - start);
    if (response.status === 429) traffic.rateLimits.push(response.headers.has("retry-after"));
    traffic.deprecated ||= response.headers.has("deprecation");
    return response;
  };
  return { fetch, traffic };
}
