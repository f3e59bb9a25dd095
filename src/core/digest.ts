/** Hashes of short texts. Apart from `hash.ts`, so that only their users load `node:crypto`. */
import { createHash } from "node:crypto";
import { canonicalJson } from "./json.ts";

/** SHA-256 in hex. Web Crypto's trip to another thread would cost more than the hash. */
export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** A hash of a JSON value that does not depend on key order. */
export function fingerprint(value: unknown): string {
  return digest(canonicalJson(value));
}
