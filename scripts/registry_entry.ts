/**
 * `deno task registry-entry OWNER/REPOSITORY [--out DIR]`: `server.json` for the MCP registry. Its
 * name and addresses exist only once a repository has a release, so they are added here.
 */
import { join } from "node:path";
import server from "../server.json" with { type: "json" };
import { UsageError } from "../src/cli/arguments.ts";
import { parseFlags } from "../src/cli/flags.ts";
import { UserError } from "../src/core/errors.ts";
import { VERSION } from "../src/core/version.ts";
import { openOutput, releasedFiles, sha256Of } from "./release/output.ts";
import { runScript } from "./support/run_script.ts";

await runScript(async () => {
  const { values, positionals: [repository = ""] } = parseFlags(Deno.args, {
    out: { type: "string" },
  });
  const owner = /^([\w-]+)\/[\w.-]+$/.exec(repository)?.[1];
  if (!owner) throw new UsageError("Name the GitHub repository as OWNER/REPOSITORY.");
  const out = await openOutput(values.out);
  const bundles = releasedFiles(out).filter((name) =>
    name.startsWith(`sevdesk-mcp-${VERSION}-`) && name.endsWith(".mcpb")
  );
  if (bundles.length === 0) throw new UserError(`${out} has no bundle; run \`deno task compile\`.`);
  const url = `https://github.com/${repository}`;
  const packages = await Promise.all(bundles.map(async (name) => ({
    registryType: "mcpb",
    identifier: `${url}/releases/download/v${VERSION}/${name}`,
    fileSha256: await sha256Of(join(out, name)),
    transport: { type: "stdio" },
  })));
  const entry = {
    ...server,
    name: server.name.replace("OWNER", owner),
    version: VERSION,
    repository: { url, source: "github" },
    packages,
  };
  await Deno.writeTextFile(join(out, "server.json"), `${JSON.stringify(entry, null, 2)}\n`);
});
