/** Bundles the program into `dist/sevdesk-mcp.js` and its lazily loaded chunks. */
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import manifest from "../deno.json" with { type: "json" };
import { digest } from "../src/core/digest.ts";
import * as libraries from "../src/server/charts/libraries.ts";
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { inScratch } from "./release/output.ts";
import { dropRepeatedImports, markSchemasPure } from "./release/trim.ts";
import { DIST, ROOT, runDeno } from "./support/deno.ts";

const PACKED = ".packed.txt";
const SDK = "@modelcontextprotocol/server";

/**
 * Packs `code` into a file beside the chunks, and gives an expression for its bytes. Deno reads
 * every chunk at the start, even one that it never runs, but a text only when it is imported.
 */
function packedBytes(name: string, code: string): string {
  const bytes = brotliCompressSync(code, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
  // Named by its content like a chunk, so that an update leaves a running server its own.
  const file = `${name}-${digest(code).slice(0, 8).toUpperCase()}${PACKED}`;
  Deno.writeTextFileSync(join(DIST, file), bytes.toBase64());
  const text = `(await import("./${file}", { with: { type: "text" } })).default`;
  return `Uint8Array.fromBase64(${text})`;
}

/** The same with an expression that gives `code` again. */
function packed(name: string, code: string): string {
  const bytes = `new Response(${packedBytes(name, code)}).body`;
  return `await new Response(${bytes}.pipeThrough(new DecompressionStream("brotli"))).text()`;
}

/** The large libraries of the parsers, and what is used of each. */
const PARSER_LIBRARIES = { "unpdf/pdfjs": "getDocument, PDFWorker" };

function exportAsUrl(code: string): string {
  const blob = `new Blob([${JSON.stringify(code)}], { type: "text/javascript" })`;
  return `export const url = URL.createObjectURL(${blob});`;
}

async function bundle(folder: string, entry: string, ...flags: string[]): Promise<string> {
  const output = await Deno.makeTempFile({ dir: folder, suffix: ".js" });
  // For any other platform the bundle sets up `require` from its own URL, which a blob cannot be.
  flags.push("--quiet", "--platform=browser", `--output=${output}`);
  // Where a package has an ES module too, that one loads faster and sheds its unused parts.
  await runDeno(["bundle", ...flags, entry], { DENO_CONDITIONS: "module" });
  return Deno.readTextFile(output);
}

/** Bundles what the statements in `exports` take from packages. */
async function bundleExports(folder: string, exports: string, ...flags: string[]): Promise<string> {
  const entry = join(folder, "entry.js");
  await Deno.writeTextFile(entry, exports);
  return bundle(folder, entry, ...flags, `--import-map=${await writeImportMap(folder, {})}`);
}

/** A module that holds a worker's code, so that starting the worker reads no file. */
async function embedSupervisor(folder: string): Promise<string> {
  return exportAsUrl(await bundle(folder, "src/files/fence/supervisor.ts", "--minify"));
}

/** The same for the parsers. Each large library is a file of its own, which a worker asks for. */
async function embedParser(folder: string): Promise<string> {
  const loader = JSON.stringify(pathToFileURL(join(ROOT, "src/files/fence/library.ts")).href);
  const chunks: string[] = [];
  const modules: Record<string, string> = {};
  for (const [library, names] of Object.entries(PARSER_LIBRARIES)) {
    const exports = `export { ${names} } from "${library}";`;
    const code = await bundleExports(folder, exports, "--minify", "--format=cjs");
    chunks.push(`["${library}", async () => ${packedBytes(basename(library), code)}]`);
    modules[library] = `import { loadLibrary } from ${loader};
      export const { ${names} } = await loadLibrary("${library}");`;
  }
  const map = await writeImportMap(folder, modules);
  const code = await bundle(folder, "src/files/fence/worker.ts", "--minify", `--import-map=${map}`);
  return `${exportAsUrl(code)} export const libraries = new Map([${chunks}]);`;
}

/** The MCP SDK as one module, since an import map does not reach inside a package. */
async function trimmedSdk(folder: string): Promise<string> {
  const exports = `export * from "${SDK}"; export * from "${SDK}/stdio";`;
  return markSchemasPure(await bundleExports(folder, exports, "--external=zod/v4"));
}

/** The code that stands in for some modules in the bundle. */
async function standIns(folder: string): Promise<Record<string, string>> {
  const literal = JSON.stringify(JSON.stringify(TOOL_INDEX));
  return {
    [SDK]: await trimmedSdk(folder),
    [`${SDK}/stdio`]: `export { serveStdio } from "${SDK}";`,
    // As a constant, so that the start loads no tool.
    "src/server/tool_index.ts": `export const TOOL_INDEX = JSON.parse(${literal});`,
    "src/files/fence/supervisor_url.ts": await embedSupervisor(folder),
    "src/files/fence/worker_url.ts": await embedParser(folder),
    "src/server/charts/libraries.ts": Object.entries(libraries)
      .map(([name, code]) => `export const ${name} = ${packed(name, code)};`).join("\n"),
  };
}

/** `modules` has the code that stands in for a package or for a file in `src`. */
async function writeImportMap(folder: string, modules: Record<string, string>): Promise<string> {
  const packages = Object.entries(manifest.imports)
    .flatMap(([name, target]) => [[name, target], [`${name}/`, `${target.replace(":", ":/")}/`]]);
  const imports = Object.fromEntries(packages);
  for (const [module, code] of Object.entries(modules)) {
    const standIn = join(folder, basename(module, ".ts") + ".js");
    await Deno.writeTextFile(standIn, code);
    const specifier = module.startsWith("src/") ? pathToFileURL(join(ROOT, module)).href : module;
    imports[specifier] = pathToFileURL(standIn).href;
  }
  const path = join(folder, "import_map.json");
  await Deno.writeTextFile(path, JSON.stringify({ imports }));
  return path;
}

await inScratch(async (scratch) => {
  await Deno.mkdir(DIST, { recursive: true });
  for await (const { name } of Deno.readDir(DIST)) {
    if (name.endsWith(".js") || name.endsWith(PACKED)) await Deno.remove(join(DIST, name));
  }
  await runDeno([
    "bundle",
    "--quiet",
    "--minify",
    "--code-splitting",
    // Libraries then leave out what only Node needs, such as `require` and the SDK's Ajv.
    "--platform=browser",
    `--import-map=${await writeImportMap(scratch, await standIns(scratch))}`,
    `--external=*${PACKED}`,
    `--outdir=${DIST}`,
    "src/main.ts",
  ]);
  await Deno.rename(join(DIST, "main.js"), join(DIST, "sevdesk-mcp.js"));
  dropRepeatedImports(DIST);
});
