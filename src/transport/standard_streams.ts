/**
 * JSON-RPC lines on Deno's own stdin and stdout. The SDK's transport goes through Node's streams,
 * and loading those takes a fifth of the whole start.
 */
import {
  type JSONRPCMessage,
  ReadBuffer,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/server";

const CHUNK_BYTES = 64 * 1024;

async function writeAll(bytes: Uint8Array): Promise<void> {
  for (let sent = 0; sent < bytes.length;) sent += await Deno.stdout.write(bytes.subarray(sent));
}

export class StandardStreams implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  readonly #lines = new ReadBuffer();
  #written = Promise.resolve();
  #closed = false;

  start(): Promise<void> {
    this.#read().catch((error) => this.onerror?.(error)).then(() => this.close());
    return Promise.resolve();
  }

  async #read(): Promise<void> {
    const chunk = Buffer.alloc(CHUNK_BYTES);
    for (let size; (size = await Deno.stdin.read(chunk)) !== null && !this.#closed;) {
      this.#lines.append(chunk.subarray(0, size));
      while (this.#deliverNext());
    }
  }

  /** A line that is no message is reported, and the next one is read. */
  #deliverNext(): boolean {
    try {
      const message = this.#lines.readMessage();
      if (message) this.onmessage?.(message);
      return message !== null;
    } catch (error) {
      this.onerror?.(error as Error);
      return true;
    }
  }

  /** One message after the other, however slowly the client reads. */
  send(message: JSONRPCMessage): Promise<void> {
    const bytes = new TextEncoder().encode(serializeMessage(message));
    this.#written = this.#written.then(() => writeAll(bytes));
    // The client has gone.
    this.#written.catch(() => this.close());
    return this.#written;
  }

  close(): Promise<void> {
    if (!this.#closed) {
      this.#closed = true;
      this.onclose?.();
    }
    return Promise.resolve();
  }
}
