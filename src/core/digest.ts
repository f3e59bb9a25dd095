/** Hashes of short texts, without the wait for `node:crypto` to load or for Web Crypto's thread. */
import { sha256 } from "@noble/hashes/sha2.js";
import { canonicalJson } from "./json.ts";

/** SHA-256 in hex. */
export function digest(text: string): string {
  return sha256(new TextEncoder().encode(text)).toHex();
}

/** A hash of a JSON value that does not depend on key order. */
export function fingerprint(value: unknown): string {
  return digest(canonicalJson(value));
}
