/**
 * PDF.js unpacks a stream whole, however large, and has no option against that. So inside the
 * worker, the two ways in which it does so are put on a budget.
 */
import { UserError } from "../../core/errors.ts";
import { LIMITS, MB } from "../limits.ts";

let budget = Infinity;

function spend(bytes: number): void {
  budget -= bytes;
  if (budget < 0) throw new RangeError("The budget for unpacking is spent.");
}

globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(target, args, newTarget) {
    // Its buffers grow by doubling, so half of each new one is growth.
    if (typeof args[0] === "number" && args[0] >= MB) spend(args[0] / 2);
    return Reflect.construct(target, args, newTarget === Uint8Array ? target : newTarget);
  },
});

// Without the native stream, whose output cannot be seen in advance, PDF.js inflates by itself.
Reflect.deleteProperty(globalThis, "DecompressionStream");

/** A worker reads one file at a time, so one budget serves. */
export async function withinUnpackLimit<T>(read: () => Promise<T>): Promise<T> {
  budget = LIMITS.unpackedBytes;
  const [outcome] = await Promise.allSettled([read()]);
  // PDF.js skips what it cannot unpack, so success proves nothing.
  const spent = budget < 0;
  budget = Infinity;
  if (spent) {
    throw new UserError(
      `it unpacks to more than the limit of ${
        LIMITS.unpackedBytes / MB
      } MB. Print it to a new PDF.`,
    );
  }
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}
