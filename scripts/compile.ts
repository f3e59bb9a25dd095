/** `deno task compile [PLATFORM…] [--out DIR]`: binaries, Claude Desktop bundles and checksums. */
import { join } from "node:path";
import { parseFlags } from "../src/cli/arguments.ts";
import { readChoice } from "../src/config/values.ts";
import { VERSION } from "../src/core/version.ts";
import { compileBinary, executable, type Platform, PLATFORMS } from "./release/binary.ts";
import { packDesktopBundle } from "./release/desktop_bundle.ts";
import { inScratch, openOutput, writeChecksums } from "./release/output.ts";
import { runScript } from "./support/run_script.ts";

const ALL = Object.keys(PLATFORMS) as Platform[];

await runScript(async () => {
  const { values, positionals } = parseFlags(Deno.args, { out: { type: "string" } });
  const named = positionals.map((name) => readChoice("compile", name, ALL));
  const out = await openOutput(values.out);
  for (const platform of named.length > 0 ? named : ALL) {
    const stem = `sevdesk-mcp-${VERSION}-${platform}`;
    // A binary reaches the release folder only once it has passed.
    await inScratch(async (scratch) => {
      const binary = join(scratch, executable("sevdesk-mcp", platform));
      await compileBinary(platform, binary);
      await packDesktopBundle(platform, binary, join(out, `${stem}.mcpb`));
      await Deno.copyFile(binary, join(out, executable(stem, platform)));
    });
    await writeChecksums(out);
    console.log(join(out, executable(stem, platform)));
  }
});
