/** Bundles the program into `dist/sevdesk-mcp.js` and its lazily loaded chunks. */
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import manifest from "../deno.json" with { type: "json" };
import * as libraries from "../src/server/charts/libraries.ts";
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { DIST, ROOT, runDeno } from "./support/deno.ts";

/** An expression that gives `text`. Deno reads every chunk at the start, even one it never runs. */
function packed(text: string): string {
  const bytes = `Uint8Array.fromBase64("${
    brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }).toBase64()
  }")`;
  const stream = `new Response(${bytes}).body.pipeThrough(new DecompressionStream("brotli"))`;
  return `await new Response(${stream}).text()`;
}

/** A module that holds a worker's code, so that starting the worker reads no file. */
async function embedWorker(folder: string, entry: string, quote: typeof packed): Promise<string> {
  const output = join(folder, basename(entry, ".ts") + ".js");
  // For any other platform the bundle sets up `require` from its own URL, which a blob cannot be.
  const flags = ["--quiet", "--minify", "--platform=browser"];
  await runDeno(["bundle", ...flags, `--output=${output}`, entry]);
  const code = quote(await Deno.readTextFile(output));
  return `export const url = URL.createObjectURL(new Blob([${code}], { type: "text/javascript" }));`;
}

/** The code that stands in for some modules in the bundle. */
async function standIns(folder: string): Promise<Record<string, string>> {
  const literal = JSON.stringify(JSON.stringify(TOOL_INDEX));
  return {
    // As a constant, so that the start loads no tool.
    "src/server/tool_index.ts": `export const TOOL_INDEX = JSON.parse(${literal});`,
    "src/files/fence/supervisor_url.ts": await embedWorker(
      folder,
      "src/files/fence/supervisor.ts",
      JSON.stringify,
    ),
    "src/files/fence/worker_url.ts": await embedWorker(folder, "src/files/fence/worker.ts", packed),
    "src/server/charts/libraries.ts": Object.entries(libraries)
      .map(([name, code]) => `export const ${name} = ${packed(code)};`).join("\n"),
  };
}

async function writeImportMap(folder: string): Promise<string> {
  const packages = Object.entries(manifest.imports)
    .flatMap(([name, target]) => [[name, target], [`${name}/`, `${target.replace(":", ":/")}/`]]);
  const imports = Object.fromEntries(packages);
  for (const [module, code] of Object.entries(await standIns(folder))) {
    const standIn = join(folder, basename(module, ".ts") + ".js");
    await Deno.writeTextFile(standIn, code);
    imports[pathToFileURL(join(ROOT, module)).href] = pathToFileURL(standIn).href;
  }
  const path = join(folder, "import_map.json");
  await Deno.writeTextFile(path, JSON.stringify({ imports }));
  return path;
}

const scratch = await Deno.makeTempDir();
try {
  await Deno.mkdir(DIST, { recursive: true });
  for await (const { name } of Deno.readDir(DIST)) {
    if (name.endsWith(".js")) await Deno.remove(join(DIST, name));
  }
  await runDeno([
    "bundle",
    "--quiet",
    "--minify",
    "--code-splitting",
    // Libraries then leave out what only Node needs, such as `require` and the SDK's Ajv.
    "--platform=browser",
    `--import-map=${await writeImportMap(scratch)}`,
    `--outdir=${DIST}`,
    "src/main.ts",
  ]);
  await Deno.rename(join(DIST, "main.js"), join(DIST, "sevdesk-mcp.js"));
} finally {
  await Deno.remove(scratch, { recursive: true });
}
