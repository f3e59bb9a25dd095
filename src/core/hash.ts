/** SHA-256 in hex, the form of sevDesk's `contentHash`. */
export async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
}

/** A secret of 128 bits that fits into a URL or a cookie. */
export function randomToken(): string {
  return crypto.getRandomValues(new Uint8Array(16)).toHex();
}
