/** Bundles the program into `dist/sevdesk-mcp.js` and its lazily loaded chunks. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../deno.json" with { type: "json" };
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { DIST, ROOT, runDeno } from "./support/deno.ts";

/** Writes an import map under which the tool index is a constant: the start then loads no tool. */
async function writeImportMap(folder: string): Promise<string> {
  const index = join(folder, "tool_index.js");
  const literal = JSON.stringify(JSON.stringify(TOOL_INDEX));
  await Deno.writeTextFile(index, `export const TOOL_INDEX = JSON.parse(${literal});`);
  const packages = Object.entries(manifest.imports)
    .flatMap(([name, target]) => [[name, target], [`${name}/`, `${target.replace(":", ":/")}/`]]);
  const imports = {
    ...Object.fromEntries(packages),
    [pathToFileURL(join(ROOT, "src/server/tool_index.ts")).href]: pathToFileURL(index).href,
  };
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
