/**
 * JSON-RPC lines on Deno's own stdin and stdout. The SDK's transport goes through Node's streams
 * and buffers, and loading those takes a quarter of the whole start.
 */
import {
  deserializeMessage,
  type JSONRPCMessage,
  serializeMessage,
  STDIO_DEFAULT_MAX_BUFFER_SIZE,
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
  #written = Promise.resolve();
  #closed = false;

  start(): Promise<void> {
    this.#read().catch((error) => this.onerror?.(error)).then(() => this.close());
    return Promise.resolve();
  }

  async #read(): Promise<void> {
    const [chunk, decoder] = [new Uint8Array(CHUNK_BYTES), new TextDecoder()];
    let begun = "";
    for (let size; (size = await Deno.stdin.read(chunk)) !== null && !this.#closed;) {
      const lines = decoder.decode(chunk.subarray(0, size), { stream: true }).split("\n");
      lines[0] = begun + lines[0];
      begun = lines.pop() ?? "";
      for (const line of lines) this.#deliver(line);
      if (begun.length > STDIO_DEFAULT_MAX_BUFFER_SIZE) throw new Error("A message is too long.");
    }
  }

  /** A line that is no message is reported, and the next one is read. */
  #deliver(line: string): void {
    try {
      this.onmessage?.(deserializeMessage(line));
    } catch (error) {
      this.onerror?.(error as Error);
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
