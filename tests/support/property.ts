import * as fc from "fast-check";

/** `FUZZ=20` runs twenty times as many cases, on a fresh seed that a failure prints. */
const FUZZ = Number(Deno.env.get("FUZZ") ?? 0);

/** Checks a property, sync or async, on a fixed seed. */
export function check(property, runs = 200) {
  return fc.assert(property, FUZZ ? { numRuns: runs * FUZZ } : { numRuns: runs, seed: 20270102 });
}
