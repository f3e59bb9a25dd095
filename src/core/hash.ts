import { createHash } from "node:crypto";
import { canonicalJson } from "./json.ts";

/** SHA-256 in hex, the form of sevDesk's `contentHash`. */
export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
}

/** The same of a short text. Web Crypto's trip to another thread would cost more than the hash. */
export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** A hash of a JSON value that does not depend on key order. */
export function fingerprint(value: unknown): Promise<string> {
  return Promise.resolve(digest(canonicalJson(value)));
}

/** A secret of 128 bits that fits into a URL or a cookie. */
export function randomToken(): string {
  return crypto.getRandomValues(new Uint8Array(16)).toHex();
}
