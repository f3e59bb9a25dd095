/** The folder that holds the files of a release. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import { DIST } from "../support/deno.ts";
import { pathArgument } from "../support/run_script.ts";

const CHECKSUMS = "SHA256SUMS";

export async function openOutput(given?: string): Promise<string> {
  const folder = given ? pathArgument(given) : join(DIST, "release");
  await Deno.mkdir(folder, { recursive: true });
  return folder;
}

export async function sha256Of(path: string): Promise<string> {
  return createHash("sha256").update(await Deno.readFile(path)).digest("hex");
}

export function releasedFiles(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder))
    .filter(({ name, isFile }) => isFile && name.startsWith("sevdesk-mcp-"))
    .map(({ name }) => name).sort();
}

/** In the format of `sha256sum`, so that `sha256sum --check` reads it. */
export async function writeChecksums(folder: string): Promise<void> {
  let lines = "";
  for (const name of releasedFiles(folder)) {
    lines += `${await sha256Of(join(folder, name))}  ${name}\n`;
  }
  await Deno.writeTextFile(join(folder, CHECKSUMS), lines);
}

export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir();
  try {
    return await work(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
