/** Takes out of the bundler's output what only slows the start. */
import { globSync } from "node:fs";
import { join } from "node:path";

/** A top-level statement of unminified output ends where the next one starts a line. */
const SCHEMA = /^(var \w+Schema\d* = )([^]+?);\n(?=[\w\n])/gm;
const STATIC_IMPORT = /(?<=(?:from|import)"\.\/)[\w-]+\.js(?=")/g;
const BARE_IMPORT = /import"\.\/([\w-]+\.js)";/g;

/**
 * The MCP SDK builds some 170 schemas as it loads, of which a server uses 40. The bundler cannot
 * tell that building one has no other effect. Told so, it leaves out the rest.
 */
export function markSchemasPure(code: string): string {
  return code.replaceAll(SCHEMA, "$1/* @__PURE__ */ (() => $2)();\n");
}

/**
 * The bundler has each entry import every chunk below it, and Deno resolves all imports of all
 * chunks at the start. One that binds no name can go if another import leads to the same chunk.
 */
export function dropRepeatedImports(folder: string): void {
  const chunks = new Map(
    globSync("*.js", { cwd: folder })
      .map((name) => [name, Deno.readTextFileSync(join(folder, name))]),
  );
  const importsOf = (name: string): string[] => chunks.get(name)?.match(STATIC_IMPORT) ?? [];
  const known = new Map<string, string[]>();
  const below = (name: string): string[] =>
    known.getOrInsertComputed(
      name,
      () => [...new Set(importsOf(name).flatMap((chunk) => [chunk, ...below(chunk)]))],
    );
  for (const [name, code] of chunks) {
    const reached = new Set(importsOf(name).flatMap(below));
    const trimmed = code.replaceAll(BARE_IMPORT, (line, chunk) => reached.has(chunk) ? "" : line);
    Deno.writeTextFileSync(join(folder, name), trimmed);
  }
}
