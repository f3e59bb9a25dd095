/**
 * How a bundled parser gets a large library: it asks the server for the packed code when it first
 * needs it. The build puts a call of `loadLibrary` in place of each one's import.
 */

// The limits for PDF.js later take it away.
const Unpacker = DecompressionStream;

export interface Delivery {
  library: string;
  packed: Uint8Array<ArrayBuffer>;
}

export type Libraries = ReadonlyMap<string, () => Promise<Delivery["packed"]>>;

const deliveries = new Map<string, PromiseWithResolvers<Delivery["packed"]>>();

function deliveryOf(library: string): PromiseWithResolvers<Delivery["packed"]> {
  return deliveries.getOrInsertComputed(library, () => Promise.withResolvers());
}

export function receiveLibrary({ library, packed }: Delivery): void {
  deliveryOf(library).resolve(packed);
}

/** The library's exports. */
export async function loadLibrary(library: string): Promise<unknown> {
  if (!deliveries.has(library)) (self as unknown as Worker).postMessage(library);
  const packed = await deliveryOf(library).promise;
  const unpacked = ReadableStream.from([packed]).pipeThrough(new Unpacker("brotli"));
  const decoder = new TextDecoder();
  let code = '"use strict";';
  for await (const bytes of unpacked) code += decoder.decode(bytes, { stream: true });
  // A module Deno would first parse for imports, at four times the cost of compiling it.
  const module = { exports: {} };
  new Function("module", code)(module);
  return module.exports;
}
