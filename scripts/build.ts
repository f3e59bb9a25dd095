/** Bundles the program into `dist/sevdesk-mcp.js` and its lazily loaded chunks. */
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../deno.json" with { type: "json" };
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { DIST, ROOT, runDeno } from "./support/deno.ts";

/** A module that holds a worker's code, so that starting the worker reads no file. */
async function embedWorker(folder: string, entry: string): Promise<string> {
  const output = join(folder, basename(entry, ".ts") + ".js");
  // For any other platform the bundle sets up `require` from its own URL, which a blob cannot be.
  const flags = ["--quiet", "--minify", "--platform=browser"];
  await runDeno(["bundle", ...flags, `--output=${output}`, entry]);
  const code = JSON.stringify(await Deno.readTextFile(output));
  return `export const url = URL.createObjectURL(new Blob([${code}], { type: "text/javascript" }));`;
}

/** The code that stands in for some modules in the bundle. */
async function standIns(folder: string): Promise<Record<string, string>> {
  const literal = JSON.stringify(JSON.stringify(TOOL_INDEX));
  return {
    // As a constant, so that the start loads no tool.
    "src/server/tool_index.ts": `export const TOOL_INDEX = JSON.parse(${literal});`,
    "src/files/fence/supervisor_url.ts": await embedWorker(folder, "src/files/fence/supervisor.ts"),
    "src/files/fence/worker_url.ts": await embedWorker(folder, "src/files/fence/worker.ts"),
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
    `--import-map=${await writeImportMap(scratch)}`,
    `--outdir=${DIST}`,
    "src/main.ts",
  ]);
  await Deno.rename(join(DIST, "main.js"), join(DIST, "sevdesk-mcp.js"));
} finally {
  await Deno.remove(scratch, { recursive: true });
}
