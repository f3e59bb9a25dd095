/** Bundles the program into `dist/sevdesk-mcp.js` and its lazily loaded chunks. */
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import manifest from "../deno.json" with { type: "json" };
import * as libraries from "../src/server/charts/libraries.ts";
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { DIST, ROOT, runDeno } from "./support/deno.ts";

/** An expression for packed bytes. Deno reads every chunk at the start, even one it never runs. */
function packedBytes(text: string): string {
  const bytes = brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
  return `Uint8Array.fromBase64("${bytes.toBase64()}")`;
}

/** An expression that gives `text`. */
function packed(text: string): string {
  const stream = `new Response(${
    packedBytes(text)
  }).body.pipeThrough(new DecompressionStream("brotli"))`;
  return `await new Response(${stream}).text()`;
}

/** The large libraries of the parsers, and what is used of each. */
const PARSER_LIBRARIES = { "unpdf/pdfjs": "getDocument, PDFWorker", "jschardet": "chardet" };

const blobUrl = (...parts: string[]): string =>
  `URL.createObjectURL(new Blob([${parts}], { type: "text/javascript" }))`;

async function bundle(folder: string, entry: string, ...flags: string[]): Promise<string> {
  const output = await Deno.makeTempFile({ dir: folder, suffix: ".js" });
  // For any other platform the bundle sets up `require` from its own URL, which a blob cannot be.
  flags.push("--quiet", "--minify", "--platform=browser", `--output=${output}`);
  await runDeno(["bundle", ...flags, entry]);
  return Deno.readTextFile(output);
}

/** A module that holds a worker's code, so that starting the worker reads no file. */
async function embedSupervisor(folder: string): Promise<string> {
  const code = await bundle(folder, "src/files/fence/supervisor.ts");
  return `export const url = ${blobUrl(JSON.stringify(code))};`;
}

/**
 * The same for the parsers. A worker unpacks a large library when it first needs it, and runs it as
 * a function: a module Deno would first parse for imports, at four times the cost of compiling it.
 */
async function embedParser(folder: string): Promise<string> {
  const [blobs, modules] = [[], {}] as [string[], Record<string, string>];
  for (const [index, [library, names]] of Object.entries(PARSER_LIBRARIES).entries()) {
    const entry = join(folder, `library_${index}.js`);
    await Deno.writeTextFile(entry, `export { ${names} } from "${library}";`);
    const map = await writeImportMap(folder, {});
    const code = await bundle(folder, entry, "--format=cjs", `--import-map=${map}`);
    blobs.push(blobUrl(packedBytes(`"use strict";${code}`)));
    modules[library] = `export const { ${names} } = await loadLibrary(${index});`;
  }
  const map = await writeImportMap(folder, modules);
  // It keeps `DecompressionStream`, which the worker later takes away from PDF.js.
  const code = `const loadLibrary = ((Unpacker) => async (index) => {
    const { body } = await fetch(libraryUrls[index]);
    const code = await new Response(body.pipeThrough(new Unpacker("brotli"))).text();
    const module = {};
    new Function("module", code)(module);
    return module.exports;
  })(DecompressionStream);
  ${await bundle(folder, "src/files/fence/worker.ts", `--import-map=${map}`)}`;
  return `const urls = "const libraryUrls = " + JSON.stringify([${blobs}]) + ";";
    export const url = ${blobUrl("urls", JSON.stringify(code))};`;
}

/** The code that stands in for some modules in the bundle. */
async function standIns(folder: string): Promise<Record<string, string>> {
  const literal = JSON.stringify(JSON.stringify(TOOL_INDEX));
  return {
    // As a constant, so that the start loads no tool.
    "src/server/tool_index.ts": `export const TOOL_INDEX = JSON.parse(${literal});`,
    "src/files/fence/supervisor_url.ts": await embedSupervisor(folder),
    "src/files/fence/worker_url.ts": await embedParser(folder),
    "src/server/charts/libraries.ts": Object.entries(libraries)
      .map(([name, code]) => `export const ${name} = ${packed(code)};`).join("\n"),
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
    `--import-map=${await writeImportMap(scratch, await standIns(scratch))}`,
    `--outdir=${DIST}`,
    "src/main.ts",
  ]);
  await Deno.rename(join(DIST, "main.js"), join(DIST, "sevdesk-mcp.js"));
} finally {
  await Deno.remove(scratch, { recursive: true });
}
