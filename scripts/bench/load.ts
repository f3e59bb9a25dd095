/** Clients and load for an HTTP server on loopback. */
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { timed } from "./measure.ts";

export const SECRET = "bench-secret-0123456789abcdef";
const CONNECTIONS = 16;

export async function connectHttp(
  url: URL,
  send: (url: string | URL, init?: RequestInit) => Promise<Response> = fetch,
): Promise<Client> {
  const client = new Client({ name: "bench", version: "1" }, {
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  const requestInit = { headers: { authorization: `Bearer ${SECRET}` } };
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit, fetch: send }));
  return client;
}

/** Sends a request again, and throws unless its answer is a result. */
export type Replay = () => Promise<void>;

/** Records what the SDK client sends, since the client itself would be the bottleneck. */
export async function record(url: URL, use: (client: Client) => Promise<unknown>): Promise<Replay> {
  let sent: RequestInit = {};
  const client = await connectHttp(url, (to, init) => {
    sent = { method: init?.method, headers: new Headers(init?.headers), body: init?.body };
    return fetch(to, init);
  });
  await use(client);
  const request = sent;
  await client.close();
  return async () => {
    const text = await (await fetch(url, request)).text();
    if (!text.includes('"result"') || text.includes('"isError":true')) throw new Error(text);
  };
}

/** Sends `count` requests, taking `replays` in turn, and gives the requests per second. */
export async function perSecond(replays: readonly Replay[], count: number): Promise<number> {
  let next = 0;
  const connection = async (): Promise<void> => {
    while (next < count) await replays[next++ % replays.length]?.();
  };
  const { ms } = await timed(() => Promise.all(Array.from({ length: CONNECTIONS }, connection)));
  return count / ms * 1000;
}
