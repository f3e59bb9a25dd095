/** For `--save`. `call` has given up file access when the result comes, so a worker saves. */
import { statSync } from "node:fs";
import { Fence } from "../../files/fence/fence.ts";
import { Files } from "../../files/files.ts";
import type { Runtime } from "../../server/runtime.ts";
import { UsageError } from "../arguments.ts";

/** Must run while the process has file access. */
export function openSaving(runtime: Runtime, outputDir: string, signal: AbortSignal): Files {
  if (!statSync(outputDir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--save takes a folder that exists, and ${outputDir} is none.`);
  }
  const name = "call";
  const fence = new Fence([{ name, outputDir }], runtime.now);
  runtime.resources.defer(() => fence.close());
  return new Files(() => Promise.resolve(fence), { person: name, company: name }, signal);
}
