/** Writes the files that are derived from the code. With `--check`, fails if one is stale. */
import { join } from "node:path";
import { TIERS } from "../src/core/tiers.ts";
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { OPERATIONS } from "../src/sevdesk/coverage.ts";
import { ROOT } from "./support/deno.ts";
import { coveragePage, toolsPage } from "./support/reference_pages.ts";
import { listTools } from "./support/surface.ts";

const files = new Map([
  ["docs/tools.md", toolsPage(TOOL_INDEX)],
  ["docs/coverage.md", coveragePage(OPERATIONS)],
]);
for (const tier of TIERS) {
  const tools = await listTools({ SEVDESK_TIER: tier, SEVDESK_TOOLSETS: "all" });
  files.set(`tests/snapshots/${tier}.json`, `${JSON.stringify(tools, null, 2)}\n`);
}

for (const [name, content] of files) {
  const path = join(ROOT, name);
  if (!Deno.args.includes("--check")) await Deno.writeTextFile(path, content);
  else if (await Deno.readTextFile(path).catch(() => "") !== content) {
    console.error(`${name} is stale; run "deno task generate".`);
    Deno.exitCode = 1;
  }
}
