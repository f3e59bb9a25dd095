/** `deno task compile [PLATFORM…] [--out DIR]`: binaries, Claude Desktop bundles, licences, checksums. */
import { join } from "node:path";
import { parseFlags } from "../src/cli/flags.ts";
import { readChoice } from "../src/config/values.ts";
import { namesIn } from "../src/core/collections.ts";
import { VERSION } from "../src/core/version.ts";
import { compileBinary, executable, PLATFORMS } from "./release/binary.ts";
import { packDesktopBundle } from "./release/desktop_bundle.ts";
import { NOTICES, thirdPartyNotices } from "./release/notices.ts";
import { inScratch, openOutput, writeChecksums } from "./release/output.ts";
import { runScript } from "./support/run_script.ts";

const ALL = namesIn(PLATFORMS);

await runScript(async () => {
  const { values, positionals } = parseFlags(Deno.args, { out: { type: "string" } });
  const named = positionals.map((name) => readChoice("compile", name, ALL));
  const out = await openOutput(values.out);
  let notices: string | undefined;
  for (const platform of named.length > 0 ? named : ALL) {
    const stem = `sevdesk-mcp-${VERSION}-${platform}`;
    // A binary reaches the release folder only once it has passed.
    await inScratch(async (scratch) => {
      const binary = join(scratch, executable("sevdesk-mcp", platform));
      await compileBinary(platform, binary);
      notices ??= await thirdPartyNotices();
      await packDesktopBundle(platform, binary, notices, join(out, `${stem}.mcpb`));
      await Deno.copyFile(binary, join(out, executable(stem, platform)));
      await Deno.writeTextFile(join(out, `sevdesk-mcp-${VERSION}-${NOTICES}`), notices);
    });
    await writeChecksums(out);
    console.log(join(out, executable(stem, platform)));
  }
});
