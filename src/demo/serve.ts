import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { BASE_PATH } from "./api/http.ts";
import type { Simulator } from "./mod.ts";
import type { Latency } from "./options.ts";

interface ServedSimulator extends AsyncDisposable {
  /** The value for `SEVDESK_BASE_URL`. */
  baseUrl: string;
}

type Served = Pick<Simulator, "fetch" | "behaviour">;

async function relay(sim: Served, from: IncomingMessage, to: ServerResponse): Promise<void> {
  const gone = new AbortController();
  to.on("close", () => gone.abort());
  const { authorization = "", "content-type": type = "" } = from.headers;
  const body = from.method === "GET" ? undefined : new Uint8Array(await buffer(from));
  const response = await sim.fetch(`http://127.0.0.1${from.url}`, {
    method: from.method,
    headers: { authorization, "content-type": type },
    body,
    signal: gone.signal,
  });
  to.writeHead(response.status, Object.fromEntries(response.headers));
  for await (const chunk of response.body ?? []) {
    await new Promise((flushed) => to.write(chunk, flushed));
  }
  to.end();
}

/**
 * Serves a simulator on a free loopback port, and sets its latency. It uses `node:http`, because
 * `Deno.serve` cannot close a socket without answering.
 */
export async function serveSimulator(
  sim: Served,
  latency: Latency = {},
): Promise<ServedSimulator> {
  Object.assign(sim.behaviour, latency);
  const server = createServer({ noDelay: true }, (from, to) => {
    relay(sim, from, to).catch(() => from.socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE_PATH}`,
    async [Symbol.asyncDispose]() {
      const closed = promisify(server.close.bind(server))();
      server.closeAllConnections();
      await closed;
    },
  };
}
