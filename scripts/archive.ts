/** `deno task archive [--out DIR]`: the built program and its installer, for every OS. */
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { parseFlags } from "../src/cli/flags.ts";
import { UserError } from "../src/core/errors.ts";
import { VERSION } from "../src/core/version.ts";
import { NOTICES, thirdPartyNotices } from "./release/notices.ts";
import { inScratch, openOutput, writeChecksums } from "./release/output.ts";
import { capture } from "./support/capture.ts";
import { DIST, ROOT, runDeno } from "./support/deno.ts";
import { runScript } from "./support/run_script.ts";

const NAME = `sevdesk-mcp-${VERSION}`;
const TASKS = {
  install: "deno run --no-prompt --allow-read --allow-write --allow-env install.js",
};

async function layOut(folder: string): Promise<void> {
  await Deno.mkdir(join(folder, "dist"), { recursive: true });
  for await (const { name, isFile } of Deno.readDir(DIST)) {
    if (isFile) await Deno.copyFile(join(DIST, name), join(folder, "dist", name));
  }
  for (const name of ["LICENSE", "README.md", "docs"]) {
    await cp(join(ROOT, name), join(folder, name), { recursive: true });
  }
  // The installer copies all of `dist`.
  await Deno.writeTextFile(join(folder, "dist", NOTICES), await thirdPartyNotices());
  const output = `--output=${join(folder, "install.js")}`;
  await runDeno(["bundle", "--quiet", output, "scripts/install.ts"]);
  await Deno.writeTextFile(join(folder, "deno.json"), JSON.stringify({ tasks: TASKS }, null, 2));
}

await runScript(async () => {
  const { values } = parseFlags(Deno.args, { out: { type: "string" } });
  const out = await openOutput(values.out);
  const file = `${NAME}.tar.gz`;
  await inScratch(async (cwd) => {
    await layOut(join(cwd, NAME));
    // Relative names, since GNU tar takes the colon of a Windows drive for a host.
    const { code, stderr } = await capture("tar", ["-czf", file, NAME], { cwd });
    if (code !== 0) throw new UserError(`tar failed: ${stderr}`);
    await Deno.copyFile(join(cwd, file), join(out, file));
  });
  await writeChecksums(out);
  console.log(join(out, file));
});
