/**
 * Limits for PDF.js, which has none. It never yields while it parses, Deno terminates a worker only
 * when it yields, and a worker that exhausts its heap ends the whole process. So the checks sit in
 * the built-ins that PDF.js cannot go on without. Load this only inside a worker.
 */
import { UserError } from "../../core/errors.ts";
import { LIMITS, MB } from "../limits.ts";

const CALLS_PER_CHECK = 20_000;

interface Budget {
  unpacked: number;
  /** Set at the first check, since asking for the heap's size takes a while. */
  heapCeiling?: number;
  deadline: number;
  /** The limit that the file has passed. */
  passed?: string;
}

let budget: Budget | undefined;
let calls = 0;

function checkpoint(): void {
  if (!budget) return;
  if (++calls % CALLS_PER_CHECK === 0) {
    // By now the server has given this worker up.
    if (performance.now() > budget.deadline) self.close();
    const { heapUsed } = Deno.memoryUsage();
    if (heapUsed > (budget.heapCeiling ??= heapUsed + LIMITS.pdfHeapBytes)) {
      budget.passed = `needs more memory than the limit of ${LIMITS.pdfHeapBytes / MB} MB`;
    }
  }
  if (budget.passed) throw new RangeError(budget.passed);
}

function unpack(bytes: unknown): void {
  // Its buffers grow by doubling, so half of each new one is growth.
  if (budget && typeof bytes === "number" && bytes >= MB) budget.unpacked += bytes / 2;
  if (budget && budget.unpacked > LIMITS.unpackedBytes) {
    budget.passed = `unpacks to more than the limit of ${LIMITS.unpackedBytes / MB} MB`;
  }
  checkpoint();
}

globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(target, args, newTarget) {
    unpack(args[0]);
    return Reflect.construct(target, args, newTarget === Uint8Array ? target : newTarget);
  },
});

// Every name, string, array element and operand passes through here.
const { push } = Array.prototype;
Array.prototype.push = function (...items: unknown[]): number {
  checkpoint();
  return push.apply(this, items);
};

// Without the native stream, whose output cannot be seen in advance, PDF.js inflates by itself.
Reflect.deleteProperty(globalThis, "DecompressionStream");

/** A worker reads one file at a time, so one budget serves. */
export async function withinBudget<T>(read: () => Promise<T>): Promise<T> {
  budget = { unpacked: 0, deadline: performance.now() + LIMITS.parseMs };
  calls = 0;
  const [outcome] = await Promise.allSettled([read()]);
  // PDF.js skips what it cannot read, so success proves nothing.
  const { passed } = budget;
  budget = undefined;
  if (passed) throw new UserError(`it ${passed}. Print it to a new PDF.`);
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}
