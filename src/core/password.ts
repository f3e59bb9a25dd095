/** Passwords are stored as scrypt hashes, in the PHC string format. */
import { Buffer } from "node:buffer";
import { scrypt, timingSafeEqual } from "node:crypto";

/** One of OWASP's equivalent settings: it takes 32 MB. */
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };
const PREFIX = "$scrypt$ln=15,r=8,p=3$";

/** Keyboards differ in how they compose an umlaut, and pasting adds blanks. */
function asMeant(password: string): string {
  return password.trim().normalize();
}

function derive(password: string, salt: Uint8Array): Promise<Uint8Array> {
  return new Promise((resolve, reject) =>
    scrypt(asMeant(password), salt, 32, COST, (error, key) => error ? reject(error) : resolve(key))
  );
}

/** Compares in constant time. */
export function sameSecret(given: string, secret: string): boolean {
  const [ours, theirs] = [Buffer.from(asMeant(secret)), Buffer.from(asMeant(given))];
  const fits = ours.length === theirs.length;
  return timingSafeEqual(ours, fits ? theirs : ours) && fits;
}

export async function hashPassword(password: string): Promise<string> {
  const salt = crypto.getRandomValues(new Uint8Array(16));
  const parts = [salt, await derive(password, salt)];
  return PREFIX + parts.map((bytes) => bytes.toBase64({ omitPadding: true })).join("$");
}

export async function verifyPassword(password: string, hash: string): Promise<boolean> {
  if (!hash.startsWith(PREFIX)) return false;
  const [salt, key] = hash.slice(PREFIX.length).split("$").map((part) =>
    Uint8Array.fromBase64(part)
  );
  return salt !== undefined && key?.length === 32 &&
    timingSafeEqual(await derive(password, salt), key);
}
