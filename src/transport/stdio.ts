import type { JSONRPCMessage, JSONRPCRequest } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Runtime } from "../server/runtime.ts";
import { createServer } from "../server/server.ts";
import { StandardStreams } from "./standard_streams.ts";

/** Enough for a lookup, and little enough that a sevDesk that hangs leaves no process behind. */
const GRACE_MS = 3000;

/** A script sends its requests and closes stdin at once, and the SDK would drop their answers. */
class PatientTransport extends StandardStreams {
  readonly #open = new Map<unknown, JSONRPCRequest>();
  readonly #isWrite: (request: JSONRPCRequest) => boolean;
  #onAnswered?: () => void;

  constructor(isWrite: (request: JSONRPCRequest) => boolean) {
    super();
    this.#isWrite = isWrite;
  }

  note(message: JSONRPCMessage): void {
    if (!("method" in message)) return;
    if (message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
    // A subscription is open until the end.
    if ("id" in message && message.method !== "subscriptions/listen") {
      this.#open.set(message.id, message);
    }
  }

  #settle(id: unknown): void {
    this.#open.delete(id);
    if (this.#open.size === 0) this.#onAnswered?.();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (!("method" in message)) this.#settle(message.id);
  }

  /** A write gets no grace: once its client has gone, no further step may start. */
  override async close(): Promise<void> {
    if (this.#onAnswered) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#onAnswered = resolve;
    if (this.#open.size > 0 && !this.#open.values().some(this.#isWrite)) {
      const { within } = await import("../core/sleep.ts");
      await within(GRACE_MS, promise);
    }
    if (this.#open.size > 0) {
      console.error("sevdesk-mcp: stdin closed before every request was answered; keep it open.");
    }
    await super.close();
  }
}

/** Serves stdin and stdout until stdin closes. */
export function runStdio(runtime: Runtime): Promise<void> {
  // stdout carries JSON-RPC only, whatever a library logs.
  console.log = console.info = console.debug = console.error;
  let origin: Promise<string | undefined> | undefined;
  runtime.origin = () =>
    origin ??= import("../web/listener.ts").then((web) => web.listenOnLoopback(runtime));
  const transport = new PatientTransport(({ params }) =>
    runtime.tools.some(({ tier, definition }) =>
      tier !== "read" && definition.name === params?.name
    )
  );
  serveStdio(() => createServer(runtime), { transport });
  const { promise, resolve } = Promise.withResolvers<void>();
  const { onmessage, onclose } = transport;
  transport.onmessage = (message) => {
    transport.note(message);
    onmessage?.(message);
  };
  transport.onclose = () => {
    onclose?.();
    resolve();
  };
  return promise;
}
