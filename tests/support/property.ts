import * as fc from "fast-check";
import { hash } from "node:crypto";

/** `FUZZ=20` runs twenty times as many cases, on a fresh seed that a failure prints. */
const FUZZ = Number(Deno.env.get("FUZZ") ?? 0);

/** Checks a property, sync or async, on a fixed seed. */
export function check(property, runs = 200) {
  return fc.assert(property, FUZZ ? { numRuns: runs * FUZZ } : { numRuns: runs, seed: 20270102 });
}

/** The `pinned` cases and a fixed choice of `size`, in their order, or all of them under `FUZZ`. */
export function sample(cases, size, salt = 0, pinned = []) {
  if (FUZZ) return cases;
  const rank = (index) => hash("sha1", `${salt}:${index}`);
  const chosen = cases.map((_, index) => rank(index)).sort().slice(0, size);
  return cases.filter((entry, index) => pinned.includes(entry) || chosen.includes(rank(index)));
}
