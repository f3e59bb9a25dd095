import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { assert } from "./support/assert.ts";

const SRC = fileURLToPath(new URL("../src", import.meta.url));

/** From the top. A folder imports itself and the rows below its own. */
const LAYERS = [
  ["main.ts"],
  ["cli"],
  ["transport", "config"],
  ["web"],
  ["server"],
  ["tools"],
  ["accounting"],
  ["files", "sevdesk", "demo"],
  ["core"],
];

function rankOf(layer) {
  const rank = LAYERS.findIndex((row) => row.includes(layer));
  assert.ok(rank >= 0, `src/${layer} has no place among the layers`);
  return rank;
}

function sourcesIn(folder) {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    if (isDirectory) return sourcesIn(join(folder, name));
    return /(?<!_test)\.[jt]s$/.test(name) ? [join(folder, name)] : [];
  });
}

const layerOf = (path) => relative(SRC, path).split(sep)[0];

const IMPORTS = sourcesIn(SRC).flatMap((path) =>
  [...Deno.readTextFileSync(path).matchAll(/(?:\bfrom |^import |\bimport\()"([^"\s]+)"/gm)]
    .map(([, specifier]) => ({
      specifier,
      from: layerOf(path),
      to: /^\..*\.[jt]s$/.test(specifier) ? layerOf(join(dirname(path), specifier)) : undefined,
      text: `${relative(SRC, path)} imports ${specifier}`,
    }))
);

/** Fails with the imports of `among` that are not allowed, or if it selects none. */
function assertAll(among, isAllowed) {
  const selected = IMPORTS.filter(among);
  assert.ok(selected.length > 0);
  assert.deepEqual(selected.filter((one) => !isAllowed(one)).map(({ text }) => text), []);
}

Deno.test("imports point down the layers", () => {
  assertAll(({ from, to }) => to && to !== from, ({ from, to }) => rankOf(to) > rankOf(from));
});

Deno.test("only the server knows the simulator", () => {
  assertAll(({ from, to }) => to === "demo" && from !== "demo", ({ from }) => from === "server");
});

Deno.test("the MCP SDK stops at the server", () => {
  assertAll(
    ({ specifier }) => /^@modelcontextprotocol\/|^@hono\/mcp/.test(specifier),
    ({ from }) => rankOf(from) <= rankOf("server"),
  );
});
